#include "rtc/frontend/rules/rules.h"

namespace gpurtc {
namespace {

constexpr unsigned Bit(Pass pass) { return 1U << static_cast<unsigned>(pass); }

constexpr unsigned kRunTime = Bit(Pass::kRunTime);
constexpr unsigned kHost = Bit(Pass::kHost);
constexpr unsigned kDevice = Bit(Pass::kDevice);
constexpr unsigned kDeviceCode = kRunTime | kDevice;
constexpr unsigned kCommands = kDevice | kHost;
constexpr unsigned kAll = kRunTime | kCommands;

struct Rule {
  void (*install)(RuleHooks&);
  unsigned passes;
  bool applies;
};

}  // namespace

void InstallRules(RuleHooks& hooks) {
  const LanguageRules& language = hooks.job.dialect.language;
  const bool edg = language.follows_edg;
  // Each hook calls its rules in this order.
  // clang-format off
  const Rule rules[] = {
      {RefuseUnicodeNames,        kRunTime,    !language.allows_unicode_identifiers},
      {CheckQualifiers,           kDeviceCode, edg},
      {RefuseStrayLaunchBounds,   kDeviceCode, language.bounds_only_kernels},
      {RefuseHostCode,            kRunTime,    !language.ignores_host_code},
      {RefuseLocalHostCode,       kRunTime,    edg},
      {RefuseMismatchedOverrides, kRunTime,    edg},
      {SilenceDeviceCode,         kHost,       edg},
      {AllowRedefiningBuiltins,   kRunTime,    edg},
      {RefuseReusedCNames,        kRunTime,    edg},
      {AllowDivisionByZero,       kRunTime,    edg},
      {RefuseFalseAssertions,     kRunTime,    edg},
      {AllowClassesInPrintf,      kRunTime,    edg},
      {AllowOffsetFromNull,       kRunTime,    edg},
      {DelayTemplateErrors,       kRunTime,    edg},
      {AllowHarmlessErrors,       kRunTime,    edg},
      {AllowChainedComparisons,   kCommands,   true},
      {RefuseExtensions,          kRunTime,    edg},
      {RefuseForeignWords,        kRunTime,    edg},
      {RefuseWhatGccLacks,        kHost,       edg},
      {RequireExtendedLambda,     kDevice,     edg},
      {RequireRelaxedConstexpr,   kDevice,     edg},
      {RefuseHostArrays,          kDevice,     edg},
      {RefuseClangBuiltins,       kDeviceCode, edg},
      {RefuseExceptions,          kDeviceCode, edg},
      {AllowKernelRedeclarations, kRunTime,    true},
      {MergeExecutionSpaces,      kCommands,   edg},
      {RespellAssembly,           kDeviceCode, true},
      {CheckAssemblyOperands,     kDeviceCode, edg},
      {CheckTargetFeatures,       kDeviceCode, true},
      {AnswerHasBuiltin,          kAll,        !edg},
      {RelaxUnrollPragmas,        kAll,        edg},
      {AllowPragmasInMacros,      kCommands,   edg},
      {IgnoreVectorAttributes,    kRunTime,    edg},
      {AllowOrderingAgainstZero,  kAll,        edg},
      {PreferHostInitializers,    kCommands,   edg},
      {AllowSharedObjects,        kAll,        edg},
      {RefuseThreadLocal,         kDeviceCode, language.refuses_thread_local},
      {CheckDeviceVariables,      kDeviceCode, edg},
      {RelaxJumps,                kDeviceCode, edg},
      {AllowCasesInDeviceCode,    kHost,       edg},
      {TrustPointerCasts,         kDeviceCode, edg},
  };
  // clang-format on
  for (const Rule& rule : rules) {
    if (rule.applies && (rule.passes & Bit(hooks.job.pass)) != 0)
      rule.install(hooks);
  }
  hooks.InterceptDiagnostics();
}

}  // namespace gpurtc
