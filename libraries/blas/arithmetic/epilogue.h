// What a product does to its sums before it stores them. T is real, unless the
// problem has only scales.
#ifndef GPURTC_LIBRARIES_BLAS_ARITHMETIC_EPILOGUE_H_
#define GPURTC_LIBRARIES_BLAS_ARITHMETIC_EPILOGUE_H_

#include <span>
#include <vector>

#include "libraries/blas/arithmetic/operations.h"

namespace gpurtc::blas {

// Finishes one thread's share of the result, a part of a column at a time.
template <typename T>
class Finisher {
 public:
  // The share has these rows. If the problem sums D's rows, it has all of each.
  Finisher(const Problem& p, int64_t first_row, int64_t rows);

  // `sums` holds alpha * A * B from that element down, and is overwritten.
  // `row` is a multiple of 8.
  void Finish(int64_t row, int64_t column, std::span<T> sums);
  // Stores the results that all the parts add up to.
  void Close();

 private:
  std::span<T> LoadPart(const Array& matrix, int64_t row, int64_t column,
                        size_t count);
  void Scale(const Array& scale, int64_t row, std::span<T> values);
  void Forward(int64_t row, int64_t column, std::span<T> sums);
  void Backward(int64_t row, int64_t column, std::span<T> sums);

  const Problem& p_;
  const int64_t first_row_;
  std::vector<T> part_;
  std::vector<T> bias_;  // Or the sums of D's rows so far.
  float largest_ = 0;
  float largest_aux_ = 0;
};

// Does what comes before any share: clears the largest magnitudes, and sums a
// factor for the gradient of a bias.
template <typename T>
void StartEpilogue(const Problem& p);

}  // namespace gpurtc::blas

#endif  // GPURTC_LIBRARIES_BLAS_ARITHMETIC_EPILOGUE_H_
