#include "libraries/blas/blas_routine.h"

#include <dlfcn.h>

#include <algorithm>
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

void* ItemAddress(const Use& use, const Array& array, int64_t item) {
  if (array.address == nullptr) return nullptr;
  if (array.spacing == Spacing::kIndirect) return array.As<void*>()[item];
  const int64_t stride =
      array.spacing == Spacing::kAdjacent ? use.rows : array.stride;
  return array.As<char>() +
         item * stride * static_cast<int64_t>(SizeOf(array.type));
}

// Returns where this process finds `array.address`.
absl::StatusOr<void*> MapItems(Executor& executor, const Use& use,
                               const Array& array, Operand::Axis items) {
  Operand operand = use.ToOperand(array);
  operand.axes[1] = items;
  ASSIGN_OR_RETURN(void* const first, executor.Map(operand));
  return static_cast<char*>(first) -
         (static_cast<const char*>(operand.address) - array.As<char>());
}

// Makes `array` refer to where this process finds each item. `addresses` holds
// those of an indirect one.
absl::Status MapArray(Executor& executor, const Use& use, int64_t batch,
                      Array& array, std::vector<void*>& addresses) {
  if (array.spacing != Spacing::kIndirect) {
    const int64_t stride =
        array.spacing == Spacing::kAdjacent ? use.rows : array.stride;
    ASSIGN_OR_RETURN(array.address, MapItems(executor, use, array,
                                             {ItemsOf(array, batch), stride}));
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(void* const list,
                   executor.Map({use.name, array.address, Operand::kRead,
                                 ElementType::kAddress, batch}));
  addresses.assign(static_cast<void**>(list),
                   static_cast<void**>(list) + batch);
  for (void*& address : addresses) {
    array.address = address;
    ASSIGN_OR_RETURN(address, MapItems(executor, use, array, {}));
  }
  array.address = static_cast<void*>(addresses.data());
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

absl::Status BlasRoutine::Run(Executor& executor) const {
  Problem mapped = problem_;
  std::vector<std::vector<void*>> addresses;
  std::vector<void*> none;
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
    if (use.is_pageable) continue;
    RETURN_IF_ERROR(MapArray(
        executor, use, mapped.batch, array,
        array.spacing == Spacing::kIndirect ? addresses.emplace_back() : none));
  }

  std::atomic<Outcome> outcome = Outcome::kDone;
  const auto run = [&](uint64_t first, uint64_t last, Executor* threads) {
    for (uint64_t i = first; i < last; ++i) {
      Problem item = mapped;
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
  for (const Use& use : uses_) {
    if (!use.is_on_host || use.access == Operand::kRead) continue;
    const Array& array = mapped.*use.array;
    executor.NoteHostResult({use.name, array.address, Operand::kWrite,
                             array.type,
                             use.rows * ItemsOf(array, mapped.batch)});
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
