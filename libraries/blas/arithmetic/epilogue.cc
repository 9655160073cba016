#include "libraries/blas/arithmetic/epilogue.h"

#include <cmath>
#include <numeric>

#include "libraries/blas/arithmetic/columns.h"

namespace gpurtc::blas {
namespace {

// GELU's tanh form is x * Sigmoid(kLinear * x + kCubic * x^3).
constexpr double kLinear = 1.5957691216057308;  // 2 * sqrt(2 / pi).
constexpr double kCubic = kLinear * 0.044715;

template <typename T>
T Sigmoid(T x) {
  return 1 / (1 + std::exp(-x));
}

template <typename T>
T GeluGate(T x) {
  return Sigmoid(x * (T(kLinear) + T(kCubic) * x * x));
}

template <typename T>
T GeluSlope(T x) {
  const T gate = GeluGate(x);
  if (gate == 0 || gate == 1) return gate;
  return gate + x * gate * (1 - gate) * (T(kLinear) + T(3 * kCubic) * x * x);
}

template <typename T>
void Activate(Activation activation, std::span<T> values) {
  switch (activation) {
    case Activation::kNone:
      return;
    case Activation::kRelu:
      for (T& x : values) x = x < 0 ? 0 : x;
      return;
    case Activation::kGelu:
      for (T& x : values) x *= GeluGate(x);
      return;
    case Activation::kSwish:
      for (T& x : values) x *= Sigmoid(x);
      return;
  }
}

uint8_t* MaskAt(const Problem& p, int64_t row, int64_t column) {
  return static_cast<uint8_t*>(AddressOf(p.aux, row / 8, column));
}

template <typename T>
void NoteLargest(std::span<T> values, float& largest) {
  for (const T& value : values)
    largest = std::max(largest, static_cast<float>(std::abs(value)));
}

// Other threads do the same.
void Raise(const Array& output, float value) {
  if (output.address == nullptr) return;
  const std::atomic_ref<float> largest(*output.As<float>());
  float old = largest;
  while (old < value && !largest.compare_exchange_weak(old, value)) {
  }
}

// Sums each row of a factor as it is stored, or else each column.
template <typename T>
void SumFactor(const Problem& p, const Array& factor, int64_t count,
               bool by_rows) {
  std::vector<T> sums(count), column(by_rows ? count : p.k);
  for (int64_t j = 0; j < (by_rows ? p.k : count) && p.k > 0; ++j) {
    LoadColumn<T>(factor, Transpose::kNone, 0, j, column);
    if (by_rows) {
      for (int64_t i = 0; i < count; ++i) sums[i] += column[i];
    } else {
      sums[j] = std::reduce(column.begin(), column.end());
    }
  }
  StoreColumn<T>(p.bias, 0, 0, sums);
}

}  // namespace

template <typename T>
Finisher<T>::Finisher(const Problem& p, int64_t first_row, int64_t rows)
    : p_(p), first_row_(first_row) {
  if (p.bias_use == BiasUse::kAdd || p.bias_use == BiasUse::kSumOfD)
    bias_.resize(rows);
  if (p.bias_use == BiasUse::kAdd)
    LoadColumn<T>(p.bias, Transpose::kNone, first_row, 0, bias_);
}

template <typename T>
std::span<T> Finisher<T>::LoadPart(const Array& matrix, int64_t row,
                                   int64_t column, size_t count) {
  part_.resize(count);
  LoadColumn<T>(matrix, Transpose::kNone, row, column, part_);
  return part_;
}

template <typename T>
void Finisher<T>::Scale(const Array& scale, int64_t row, std::span<T> values) {
  if (scale.address == nullptr) return;
  if (scale.step == 0) {
    const T factor = Load<T>(scale);
    for (T& value : values) value *= factor;
    return;
  }
  for (T& value : values) value = Term(Load<T>(scale, row++), value);
}

template <typename T>
void Finisher<T>::Forward(int64_t row, int64_t column, std::span<T> sums) {
  if (p_.bias_use == BiasUse::kAdd) {
    const T* bias = &bias_[row - first_row_];
    for (T& sum : sums) sum += *bias++;
  }
  if constexpr (!kIsComplex<T>) {
    if (p_.aux_use == AuxUse::kMask) {
      uint8_t* const mask = MaskAt(p_, row, column);
      std::fill_n(mask, (sums.size() + 7) / 8, 0);
      for (size_t i = 0; i < sums.size(); ++i)
        mask[i / 8] |= (sums[i] >= 0 ? 1 : 0) << i % 8;
    } else if (p_.aux_use == AuxUse::kValues) {
      if (p_.aux_largest.address != nullptr) NoteLargest(sums, largest_aux_);
      part_.assign(sums.begin(), sums.end());
      Scale(p_.aux_scale, row, part_);
      StoreColumn<T>(p_.aux, row, column, part_);
    }
    Activate(p_.activation, sums);
  }
}

template <typename T>
void Finisher<T>::Backward(int64_t row, int64_t column, std::span<T> sums) {
  if (p_.aux_use == AuxUse::kMask) {
    const uint8_t* const mask = MaskAt(p_, row, column);
    for (size_t i = 0; i < sums.size(); ++i) {
      if ((mask[i / 8] >> i % 8 & 1) == 0) sums[i] = 0;
    }
  } else if constexpr (!kIsComplex<T>) {
    const std::span<T> inputs = LoadPart(p_.aux, row, column, sums.size());
    for (size_t i = 0; i < sums.size(); ++i) sums[i] *= GeluSlope(inputs[i]);
  }
  if (p_.bias_use == BiasUse::kSumOfD) {
    T* total = &bias_[row - first_row_];
    for (const T& sum : sums) *total++ += sum;
  }
}

template <typename T>
void Finisher<T>::Finish(int64_t row, int64_t column, std::span<T> sums) {
  Scale(p_.row_alphas, row, sums);
  Scale(p_.a_scale, row, sums);
  if (p_.b_scale.address != nullptr) {
    const T factor = Load<T>(p_.b_scale, column * p_.b_scale.step);
    for (T& sum : sums) sum *= factor;
  }
  if (const T beta = Load<T>(p_.beta); beta != T(0)) {
    const std::span<T> c = LoadPart(p_.c, row, column, sums.size());
    Scale(p_.row_betas, row, c);
    Scale(p_.c_scale, row, c);
    for (size_t i = 0; i < sums.size(); ++i) sums[i] += beta * c[i];
  }
  if (p_.is_backward) {
    Backward(row, column, sums);
  } else {
    Forward(row, column, sums);
  }
  if (p_.d_largest.address != nullptr) NoteLargest(sums, largest_);
  Scale(p_.d_scale, row, sums);
  const Array& output = p_.has_d ? p_.d : p_.c;
  // Sums in int32 wrap instead.
  if (output.type == ElementType::kInt8) Quantize(output.type, sums);
  StoreColumn(output, row, column, sums);
}

template <typename T>
void Finisher<T>::Close() {
  if (p_.bias_use == BiasUse::kSumOfD)
    StoreColumn<T>(p_.bias, first_row_, 0, bias_);
  Raise(p_.d_largest, largest_);
  Raise(p_.aux_largest, largest_aux_);
}

template <typename T>
void StartEpilogue(const Problem& p) {
  for (const Array* largest : {&p.d_largest, &p.aux_largest}) {
    if (largest->address != nullptr) Store(*largest, 0.0f);
  }
  if (p.bias_use == BiasUse::kSumOfA)
    SumFactor<T>(p, p.a, p.m, /*by_rows=*/!p.transposes_a());
  if (p.bias_use == BiasUse::kSumOfB)
    SumFactor<T>(p, p.b, p.n, /*by_rows=*/p.transposes_b());
}

template class Finisher<float>;
template class Finisher<double>;
template class Finisher<std::complex<float>>;
template class Finisher<std::complex<double>>;
GPURTC_FOR_EACH_TYPE(StartEpilogue);

}  // namespace gpurtc::blas
