#include "libraries/blas/blas_routine.h"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "libraries/blas/scalars.h"
#include "libraries/inline_executor.h"
#include "support/data_directory.h"
#include "support/error.h"
#include "support/refusal.h"

namespace gpurtc::blas {
namespace {

constexpr size_t kSlotSize = sizeof(std::complex<double>);

size_t BytesOf(const Use& use, const Array& array) {
  return use.rows * SizeOf(array.type);
}

// One for an array that the whole batch shares.
int64_t ItemsOf(const Array& array, int64_t batch) {
  return array.spacing == Spacing::kStrided && array.stride == 0 ? 1 : batch;
}

size_t SlotsOf(const Use& use, const Array& array, int64_t batch) {
  return (ItemsOf(array, batch) * BytesOf(use, array) + kSlotSize - 1) /
         kSlotSize;
}

// In elements, for an array that is not indirect.
int64_t ItemStride(const Use& use, const Array& array) {
  return array.spacing == Spacing::kAdjacent ? use.rows : array.stride;
}

void* ItemAddress(const Use& use, const Array& array, int64_t item) {
  if (array.address == nullptr) return nullptr;
  if (array.spacing == Spacing::kIndirect) return array.As<void*>()[item];
  return array.As<char>() + item * ItemStride(use, array) *
                                static_cast<int64_t>(SizeOf(array.type));
}

// Of all the items of an array that is not indirect. They may share an input or
// a scalar, but `check` is to see it if they all write one matrix or vector.
Operand OperandOfItems(const Use& use, const Array& array, int64_t batch) {
  const bool may_share = use.access == Operand::kRead ||
                         use.layout == Use::kScalars ||
                         use.layout == Use::kAdjacent;
  Operand operand = use.ToOperand(array);
  operand.axes[1] = {may_share ? ItemsOf(array, batch) : batch,
                     ItemStride(use, array)};
  return operand;
}

// Returns where this process finds `array.address`.
absl::StatusOr<void*> MapItems(Executor& executor, const Use& use,
                               const Array& array, int64_t batch) {
  const Operand operand = OperandOfItems(use, array, batch);
  ASSIGN_OR_RETURN(void* const first, executor.Map(operand));
  return static_cast<char*>(first) -
         (static_cast<const char*>(operand.address) - array.As<char>());
}

// The addresses of an indirect array's items.
absl::StatusOr<void*> MapList(Executor& executor, const Use& use,
                              const Array& array, int64_t batch) {
  return executor.Map(
      {use.name, array.address, Operand::kRead, ElementType::kAddress, batch});
}

// Makes `array` refer to where this process finds each item. `lists` holds
// those addresses, if it is indirect.
absl::Status MapArray(Executor& executor, const Use& use, int64_t batch,
                      Array& array, std::vector<std::vector<void*>>& lists) {
  if (array.spacing != Spacing::kIndirect) {
    ASSIGN_OR_RETURN(array.address, MapItems(executor, use, array, batch));
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(void* const list, MapList(executor, use, array, batch));
  std::vector<void*>& addresses = lists.emplace_back(
      static_cast<void**>(list), static_cast<void**>(list) + batch);
  for (void*& address : addresses) {
    array.address = address;
    ASSIGN_OR_RETURN(address, MapItems(executor, use, array, 1));
  }
  array.address = static_cast<void*>(addresses.data());
  return absl::OkStatus();
}

// Whether rotm reads a parameter. Its flag may imply the others.
bool IsStored(int64_t parameter, double flag) {
  const bool is_diagonal = parameter == 1 || parameter == 4;
  return parameter == 0 || (flag < 0 ? flag != -2 : is_diagonal == (flag != 0));
}

// Makes `array` refer to `copies` of the parameters that rotm reads.
absl::Status FetchRotations(Executor& executor, const Use& use, int64_t batch,
                            Array& array, std::vector<double>& copies) {
  if (array.spacing == Spacing::kIndirect) {
    ASSIGN_OR_RETURN(array.address, MapList(executor, use, array, batch));
  }
  const int64_t items = ItemsOf(array, batch);
  for (int64_t i = 0; i < items; ++i) {
    const auto* const given = static_cast<char*>(ItemAddress(use, array, i));
    std::array<double, kRotationParameters> parameters = {};
    for (int64_t j = 0; j < kRotationParameters; ++j) {
      if (!IsStored(j, parameters[0])) continue;
      ASSIGN_OR_RETURN(void* const mapped,
                       executor.Map({use.name, given + j * SizeOf(array.type),
                                     Operand::kRead, array.type}));
      parameters[j] = Load<double>({.address = mapped, .type = array.type});
    }
    copies.insert(copies.end(), parameters.begin(), parameters.end());
  }
  array = {.address = copies.data(),
           .stride = items > 1 ? kRotationParameters : 0,
           .type = ElementType::kDouble};
  return absl::OkStatus();
}

absl::Status ToStatus(Outcome outcome, const char* function) {
  switch (outcome) {
    case Outcome::kDone:
      return absl::OkStatus();
    case Outcome::kOutOfMemory:
      return MakeError(ErrorKind::kOutOfMemory,
                       "The host has too little memory for %s.", function);
    case Outcome::kBadPivot:
      return MakeError(ErrorKind::kIllegalAddress,
                       "%s was given a pivot outside its matrix.", function);
  }
  __builtin_unreachable();
}

}  // namespace

absl::StatusOr<ComputeFunction> LoadArithmetic() {
  static std::atomic<ComputeFunction> loaded = nullptr;
  if (const ComputeFunction compute = loaded) return compute;
  const std::string path = InstallPrefix() / "libexec/blas.so";
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    return MakeRefusal(ErrorKind::kInternal,
                       "Cannot load the BLAS routines: %s", dlerror());
  }
  return loaded =
             reinterpret_cast<ComputeFunction>(dlsym(library, kComputeSymbol));
}

BlasRoutine::BlasRoutine(const char* name, ComputeFunction compute,
                         const Problem& problem, Uses uses)
    : Routine(name),
      compute_(compute),
      problem_(problem),
      uses_(std::move(uses)) {
  size_t slots = 0;
  for (const Use& use : uses_) {
    if (use.is_on_host)
      slots += SlotsOf(use, problem.*use.array, problem.batch);
  }
  host_scalars_.resize(slots);
  std::complex<double>* next = host_scalars_.data();
  for (const Use& use : uses_) {
    if (!use.is_on_host) continue;
    const Array& given = problem.*use.array;
    const int64_t items = ItemsOf(given, problem.batch);
    Array& copy = problem_.*use.array;
    copy = {.address = next,
            .stride = items > 1 ? use.rows : 0,
            .type = given.type};
    next += SlotsOf(use, given, problem.batch);
    // Other outputs are read too, since rotmg writes only part of its own.
    if (use.array == &Problem::result) continue;
    for (int64_t i = 0; i < items; ++i) {
      std::memcpy(ItemAddress(use, copy, i), ItemAddress(use, given, i),
                  BytesOf(use, given));
    }
  }
}

Outcome BlasRoutine::RunItems(Executor& executor, const Problem& mapped) const {
  std::atomic<Outcome> outcome = Outcome::kDone;
  const auto run = [&](uint64_t first, uint64_t last, Executor* threads) {
    Problem item = mapped;
    for (uint64_t i = first; i < last; ++i) {
      for (const Use& use : uses_) {
        (item.*use.array).address =
            ItemAddress(use, mapped.*use.array, static_cast<int64_t>(i));
      }
      const Outcome ended = compute_(item, uses_, threads);
      if (ended != Outcome::kDone) outcome = ended;
    }
  };
  // Whole items are the cheaper way to share the work, if there are enough.
  const int threads = executor.threads();
  const bool shares_output = std::ranges::any_of(uses_, [&](const Use& use) {
    return use.access != Operand::kRead && !use.may_be_null &&
           ItemsOf(mapped.*use.array, mapped.batch) == 1;
  });
  if (!shares_output &&
      (mapped.batch >= 4 * threads || mapped.batch % threads == 0)) {
    executor.ForEach(mapped.batch, [&](uint64_t first, uint64_t last) {
      run(first, last, nullptr);
    });
  } else {
    run(0, mapped.batch, &executor);
  }
  return outcome;
}

absl::Status BlasRoutine::Run(Executor& executor) const {
  Problem mapped = problem_;
  std::vector<std::vector<void*>> lists;
  std::vector<double> rotations;
  for (Use use : uses_) {
    Array& array = mapped.*use.array;
    if (use.is_on_host || (use.may_be_null && array.address == nullptr))
      continue;
    if (use.factor != nullptr && IsZero(mapped.*use.factor))
      use.access = static_cast<Operand::Access>(use.access & Operand::kWrite);
    if (use.access == 0 || use.rows == 0 || use.columns == 0) {
      array.address = nullptr;
      continue;
    }
    if (use.is_pageable) {
      executor.NoteHostOperand(OperandOfItems(use, array, mapped.batch));
    } else if (mapped.operation == Operation::kRotm &&
               use.array == &Problem::alpha) {
      RETURN_IF_ERROR(
          FetchRotations(executor, use, mapped.batch, array, rotations));
    } else {
      RETURN_IF_ERROR(MapArray(executor, use, mapped.batch, array, lists));
    }
  }

  const Outcome outcome = mapped.batch == 1 && lists.empty()
                              ? compute_(mapped, uses_, &executor)
                              : RunItems(executor, mapped);
  for (const Use& use : uses_) {
    const Array& array = mapped.*use.array;
    if ((use.is_on_host || use.is_pageable) && use.access != Operand::kRead &&
        array.address != nullptr)
      executor.NoteHostResult(OperandOfItems(use, array, mapped.batch));
  }
  return ToStatus(outcome, name());
}

void BlasRoutine::ReturnHostScalars(const Problem& original) const {
  for (const Use& use : uses_) {
    if (!use.is_on_host || use.access == Operand::kRead) continue;
    const Array& given = original.*use.array;
    for (int64_t i = 0; i < ItemsOf(given, original.batch); ++i) {
      std::memcpy(ItemAddress(use, given, i),
                  ItemAddress(use, problem_.*use.array, i),
                  BytesOf(use, given));
    }
  }
}

absl::Status BlasRoutine::RunOnHost(const Problem& original) const {
  InlineExecutor executor;
  RETURN_IF_ERROR(Run(executor));
  ReturnHostScalars(original);
  return absl::OkStatus();
}

}  // namespace gpurtc::blas
