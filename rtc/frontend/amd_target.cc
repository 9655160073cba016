// Clang's -fcuda-short-ptr changes only the data layout, and not sizeof. Its
// class for NVPTX is private, so this one wraps it: it copies the fields, and
// forwards the functions that NVPTX overrides. Those about assembly go to
// Clang's class for AMDGPU instead.
#include "rtc/frontend/amd_target.h"

#include <string>
#include <vector>

#include "clang/Basic/Builtins.h"
#include "clang/Basic/TargetInfo.h"
#include "ir/short_pointers.h"

namespace gpurtc {
namespace {

using clang::LangAS;

// Only to name members that are protected.
struct RegisterTables : clang::TargetInfo {
  using TargetInfo::getGCCRegAliases;
  using TargetInfo::getGCCRegNames;
};

class AmdTarget : public clang::TargetInfo {
 public:
  AmdTarget(clang::TargetInfo& nvptx, bool has_short_pointers, bool has_gcn,
            clang::DiagnosticsEngine& diagnostics)
      : TargetInfo(nvptx),
        nvptx_(&nvptx),
        has_short_pointers_(has_short_pointers) {
    if (has_short_pointers) DataLayoutString += kShortPointerLayout;
    amdgpu_options_.Triple = "amdgcn-amd-amdhsa";
    assembler_ =
        has_gcn ? CreateTargetInfo(diagnostics, amdgpu_options_) : &nvptx;
  }

 protected:
  uint64_t getPointerWidthV(LangAS space) const override {
    return IsShort(space) ? 32 : PointerWidth;
  }
  uint64_t getPointerAlignV(LangAS space) const override {
    return IsShort(space) ? 32 : PointerAlign;
  }

  llvm::ArrayRef<const char*> getGCCRegNames() const override {
    return (*assembler_.*&RegisterTables::getGCCRegNames)();
  }
  llvm::ArrayRef<GCCRegAlias> getGCCRegAliases() const override {
    return (*assembler_.*&RegisterTables::getGCCRegAliases)();
  }

 public:
  void getTargetDefines(const clang::LangOptions& options,
                        clang::MacroBuilder& macros) const override {
    nvptx_->getTargetDefines(options, macros);
  }
  llvm::SmallVector<clang::Builtin::InfosShard> getTargetBuiltins()
      const override {
    return nvptx_->getTargetBuiltins();
  }
  bool initFeatureMap(llvm::StringMap<bool>& features,
                      clang::DiagnosticsEngine& diagnostics,
                      llvm::StringRef processor,
                      const std::vector<std::string>& changes) const override {
    return nvptx_->initFeatureMap(features, diagnostics, processor, changes);
  }
  bool hasFeature(llvm::StringRef name) const override {
    return nvptx_->hasFeature(name);
  }
  bool isValidCPUName(llvm::StringRef name) const override {
    return nvptx_->isValidCPUName(name);
  }
  bool isAddressSpaceSupersetOf(LangAS outer, LangAS inner) const override {
    return nvptx_->isAddressSpaceSupersetOf(outer, inner);
  }
  std::optional<unsigned> getDWARFAddressSpace(unsigned space) const override {
    return nvptx_->getDWARFAddressSpace(space);
  }
  bool validateAsmConstraint(const char*& name,
                             ConstraintInfo& constraint) const override {
    return assembler_->validateAsmConstraint(name, constraint);
  }
  std::string convertConstraint(const char*& constraint) const override {
    return assembler_->convertConstraint(constraint);
  }
  std::string_view getClobbers() const override {
    return assembler_->getClobbers();
  }
  BuiltinVaListKind getBuiltinVaListKind() const override {
    return nvptx_->getBuiltinVaListKind();
  }
  CallingConvCheckResult checkCallingConvention(
      clang::CallingConv convention) const override {
    return nvptx_->checkCallingConvention(convention);
  }
  bool useFP16ConversionIntrinsics() const override {
    return nvptx_->useFP16ConversionIntrinsics();
  }
  bool hasBitIntType() const override { return nvptx_->hasBitIntType(); }
  bool hasBFloat16Type() const override { return nvptx_->hasBFloat16Type(); }

 private:
  bool IsShort(LangAS space) const {
    return has_short_pointers_ &&
           HasShortPointers(getTargetAddressSpace(space));
  }

  llvm::IntrusiveRefCntPtr<clang::TargetInfo> nvptx_;
  bool has_short_pointers_;
  clang::TargetOptions amdgpu_options_;  // `assembler_` refers to them.
  llvm::IntrusiveRefCntPtr<clang::TargetInfo> assembler_;
};

}  // namespace

void AdaptTarget(const Dialect& dialect, clang::CompilerInstance& compiler) {
  const bool has_short_pointers = dialect.language.has_short_pointers;
  const bool has_gcn =
      dialect.assembly.language == AssemblySpelling::Language::kGcn;
  if (!has_short_pointers && !has_gcn) return;
  compiler.setTarget(new AmdTarget(compiler.getTarget(), has_short_pointers,
                                   has_gcn, compiler.getDiagnostics()));
}

}  // namespace gpurtc
