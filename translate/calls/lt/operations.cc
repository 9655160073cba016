// Lt's handles, its one algorithm, and the calls that compute.
#include <fnmatch.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <optional>
#include <string>

#include "absl/strings/str_split.h"
#include "libraries/blas/handle.h"
#include "libraries/blas/submit.h"
#include "libraries/lt/matmul.h"
#include "libraries/lt/transform.h"
#include "support/refusal.h"
#include "translate/calls/lt/descriptors.h"

namespace gpurtc::calls {
namespace {

// It remembers nothing.
struct LtHandle {};

driver::HandleTable<LtHandle>& LtHandles() {
  static auto* const table = new driver::HandleTable<LtHandle>("Lt handle");
  return *table;
}

// A BLAS handle serves as one too.
absl::Status CheckHandle(void* handle) {
  if (blas::Handles().FindOrNull(FromC(handle))) return absl::OkStatus();
  return LtHandles().Find(FromC(handle)).status();
}

bool MatchesAny(const char* globs, const std::string& architecture) {
  if (globs == nullptr) return false;
  for (const absl::string_view glob : absl::StrSplit(globs, ' ')) {
    if (fnmatch(std::string(glob).c_str(), architecture.c_str(), 0) == 0)
      return true;
  }
  return false;
}

// Checks the handle, and returns the rules for the current device.
absl::StatusOr<lt::Rules> Begin(Call& call, const gpurtcLtRules& rules,
                                void* handle) {
  RETURN_IF_ERROR(CheckHandle(handle));
  RETURN_IF_ERROR(call.RequireContext());
  const DeviceProfile& profile = call.context()->device().profile();
  const std::string& arch = profile.arch;
  if (rules.capability != nullptr && profile.Lacks(rules.capability)) {
    return MakeRefusal(ErrorKind::kNotSupported,
                       "The vendor's %s has no code for %s. Choose another "
                       "architecture with GPURTC_PROFILE.",
                       rules.capability, arch);
  }
  return lt::Rules{
      .no_transpose = rules.no_transpose,
      .first_compute_type = rules.first_compute_type,
      .compute_types = rules.compute_types,
      .product_types = rules.product_types,
      .transform_types = rules.transform_types,
      .epilogues = rules.epilogues,
      .pointer_modes = rules.pointer_modes,
      .relu_keeps_mask = rules.relu_keeps_mask,
      .aux_is_packed = rules.aux_is_packed,
      .has_kernel_limits = rules.has_kernel_limits,
      .has_fp8 = MatchesAny(rules.fp8_architectures, arch),
      .has_fnuz_fp8 = MatchesAny(rules.fnuz_architectures, arch),
      .has_tiled_products = MatchesAny(rules.tiled_architectures, arch),
      .fp8_needs_transposed_a =
          MatchesAny(rules.transposed_fp8_architectures, arch)};
}

absl::StatusOr<lt::Factor> FindFactor(const gpurtcLtRules& rules,
                                      const gpurtcLtMatrix& matrix) {
  ASSIGN_OR_RETURN(const lt::Layout* const layout,
                   FindDescriptor<lt::Layout>(rules, matrix.layout));
  return lt::Factor{*layout, matrix.address};
}

absl::StatusOr<std::optional<lt::Factor>> FindOptionalFactor(
    const gpurtcLtRules& rules, const gpurtcLtMatrix& matrix) {
  if (matrix.layout == nullptr || matrix.address == nullptr)
    return std::nullopt;
  ASSIGN_OR_RETURN(const lt::Factor factor, FindFactor(rules, matrix));
  return factor;
}

absl::StatusOr<lt::Plan> PlanMatmul(Call& call, const gpurtcLtRules& rules,
                                    void* handle,
                                    const gpurtcLtOperation& given) {
  ASSIGN_OR_RETURN(const lt::Rules decoded, Begin(call, rules, handle));
  ASSIGN_OR_RETURN(const lt::Matmul* const matmul,
                   FindDescriptor<lt::Matmul>(rules, given.descriptor));
  const bool lacks_c =
      given.c.layout == nullptr && !rules.descriptors_are_handles;
  ASSIGN_OR_RETURN(const lt::Factor a, FindFactor(rules, given.a));
  ASSIGN_OR_RETURN(const lt::Factor b, FindFactor(rules, given.b));
  ASSIGN_OR_RETURN(
      const lt::Factor c,
      FindFactor(rules,
                 lacks_c ? gpurtcLtMatrix{given.d.layout, nullptr} : given.c));
  ASSIGN_OR_RETURN(const lt::Factor d, FindFactor(rules, given.d));
  return lt::PlanMatmul(decoded, *matmul, given.alpha, a, b, given.beta, c, d);
}

absl::Status CheckTypes(Call& call, const gpurtcLtRules& rules, void* handle,
                        const gpurtcLtTypes& t) {
  ASSIGN_OR_RETURN(const lt::Rules decoded, Begin(call, rules, handle));
  return lt::CheckTypes(decoded, {t.a, t.b, t.c, t.d, t.compute, t.scale});
}

absl::Status CheckAlgorithm(const void* algorithm) {
  if (lt::IsKind(algorithm, lt::Kind::kAlgorithm)) return absl::OkStatus();
  return MakeError(ErrorKind::kNotSupported,
                   "The algorithm did not come from this library.");
}

// Fills in what follows the algorithm in a result.
void StoreNeeds(void* result, size_t algorithm_size) {
  constexpr struct {
    size_t workspace_size = 0;
    int status = 0;
    float waves = 1;
    int reserved[4] = {};
  } kNeeds;
  std::memcpy(static_cast<char*>(result) + algorithm_size, &kNeeds,
              sizeof kNeeds);
}

absl::Status Submit(Call& call, const lt::Plan& plan, gpurtcStream stream) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  return blas::Submit({call.function(), found, call.driver(), plan.rules,
                       plan.scalars_on_device},
                      plan.problem);
}

}  // namespace

absl::Status LtCreate(Call& /*call*/, void** handle) {
  ToC(LtHandles().Add(std::make_shared<LtHandle>()), handle);
  return absl::OkStatus();
}

absl::Status LtDestroy(Call& /*call*/, void* handle) {
  return LtHandles().Remove(FromC(handle)).status();
}

absl::Status LtReport(Call& /*call*/, void* handle, int* output, int value) {
  RETURN_IF_ERROR(CheckHandle(handle));
  if (output == nullptr) return NullArgument("output");
  *output = value;
  return absl::OkStatus();
}

// There is nothing to cache, and programs read the setting back.
absl::Status LtCacheCapacity(Call& /*call*/, size_t* capacity, bool sets) {
  static std::atomic<size_t> setting = 8192;
  if (capacity == nullptr) return NullArgument("capacity");
  if (sets) setting = *capacity;
  *capacity = setting;
  return absl::OkStatus();
}

absl::Status LtChooseAlgorithms(Call& call, const gpurtcLtRules* rules,
                                void* handle,
                                const gpurtcLtOperation* operation,
                                const void* preference, int wanted,
                                void* results, size_t algorithm_size,
                                int* count) {
  RETURN_IF_ERROR(CheckHandle(handle));
  RETURN_IF_ERROR(CheckDescriptor(*rules, preference, lt::Kind::kPreference));
  if (wanted < 1 || results == nullptr || count == nullptr)
    return MakeError(ErrorKind::kInvalidValue,
                     "There is no room for a result.");
  *count = 0;
  RETURN_IF_ERROR(PlanMatmul(call, *rules, handle, *operation).status());
  // AMD's is too small for the settings, and has no calls that read them.
  const lt::Algorithm algorithm;
  std::memset(results, 0, algorithm_size);
  std::memcpy(results, &algorithm,
              algorithm_size < sizeof algorithm ? sizeof algorithm.kind
                                                : sizeof algorithm);
  StoreNeeds(results, algorithm_size);
  *count = 1;
  return absl::OkStatus();
}

absl::Status LtCheckAlgorithm(Call& call, const gpurtcLtRules* rules,
                              void* handle, const gpurtcLtOperation* operation,
                              const void* algorithm, void* result,
                              size_t algorithm_size) {
  RETURN_IF_ERROR(PlanMatmul(call, *rules, handle, *operation).status());
  if (algorithm == nullptr) return NullArgument("algo");
  if (result == nullptr) return NullArgument("result");
  RETURN_IF_ERROR(CheckAlgorithm(algorithm));
  StoreNeeds(result, algorithm_size);
  return absl::OkStatus();
}

absl::Status LtListAlgorithms(Call& call, const gpurtcLtRules* rules,
                              void* handle, const gpurtcLtTypes* types,
                              int wanted, int* ids, int* count) {
  RETURN_IF_ERROR(CheckHandle(handle));
  if (wanted < 1 || ids == nullptr || count == nullptr)
    return MakeError(ErrorKind::kInvalidValue, "There is no room for an id.");
  *count = 0;
  RETURN_IF_ERROR(CheckTypes(call, *rules, handle, *types));
  *ids = lt::Algorithm().id;
  *count = 1;
  return absl::OkStatus();
}

// Programs store the ids that they found best on a card, so any that a card
// could have names the one algorithm.
absl::Status LtInitAlgorithm(Call& call, const gpurtcLtRules* rules,
                             void* handle, const gpurtcLtTypes* types, int id,
                             void* algorithm) {
  constexpr int kIds = 128;
  RETURN_IF_ERROR(CheckTypes(call, *rules, handle, *types));
  if (algorithm == nullptr) return NullArgument("algo");
  if (id >= kIds)
    return MakeError(ErrorKind::kInvalidValue, "No algorithm is %d.", id);
  std::memset(algorithm, 0, lt::SizeOf(lt::Kind::kAlgorithm));
  new (algorithm) lt::Algorithm{.id = id};
  return absl::OkStatus();
}

absl::Status LtMatmul(Call& call, const gpurtcLtRules* rules, void* handle,
                      const gpurtcLtOperation* operation, const void* algorithm,
                      const void* workspace, size_t workspace_size,
                      gpurtcStream stream) {
  ASSIGN_OR_RETURN(const lt::Plan plan,
                   PlanMatmul(call, *rules, handle, *operation));
  if (algorithm != nullptr) RETURN_IF_ERROR(CheckAlgorithm(algorithm));
  if (workspace_size != 0 &&
      (workspace == nullptr ||
       FromC(workspace) % rules->workspace_alignment != 0)) {
    return MakeError(ErrorKind::kInvalidPointer,
                     "The workspace is null, or not aligned to %d bytes.",
                     rules->workspace_alignment);
  }
  const auto& matmul = *static_cast<const lt::Matmul*>(operation->descriptor);
  if (rules->has_kernel_limits)
    RETURN_IF_ERROR(lt::CheckAddresses(matmul, plan));
  if (plan.scalars_on_device && operation->c.address == nullptr) {
    return MakeError(ErrorKind::kInvalidPointer,
                     "C is null, and beta is in device memory.");
  }
  return Submit(call, plan, stream);
}

absl::Status LtTransform(Call& call, const gpurtcLtRules* rules, void* handle,
                         const gpurtcLtOperation* operation,
                         gpurtcStream stream) {
  ASSIGN_OR_RETURN(const lt::Rules decoded, Begin(call, *rules, handle));
  ASSIGN_OR_RETURN(
      const lt::Transform* const transform,
      FindDescriptor<lt::Transform>(*rules, operation->descriptor));
  ASSIGN_OR_RETURN(const auto a, FindOptionalFactor(*rules, operation->a));
  ASSIGN_OR_RETURN(const auto b, FindOptionalFactor(*rules, operation->b));
  ASSIGN_OR_RETURN(const lt::Factor c, FindFactor(*rules, operation->c));
  ASSIGN_OR_RETURN(const lt::Plan plan,
                   lt::PlanTransform(decoded, *transform, operation->alpha, a,
                                     operation->beta, b, c));
  return Submit(call, plan, stream);
}

}  // namespace gpurtc::calls
