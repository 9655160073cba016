// Clang's -fcuda-short-ptr changes only the data layout, and not sizeof. Its
// class for NVPTX is private, so this one wraps it: it copies the fields, and
// forwards the functions that NVPTX overrides.
#include "rtc/frontend/short_pointer_target.h"

#include <string>
#include <vector>

#include "clang/Basic/Builtins.h"
#include "clang/Basic/TargetInfo.h"
#include "ir/short_pointers.h"

namespace gpurtc {
namespace {

using clang::LangAS;

class ShortPointerTarget : public clang::TargetInfo {
 public:
  explicit ShortPointerTarget(clang::TargetInfo& nvptx)
      : TargetInfo(nvptx), nvptx_(&nvptx) {
    DataLayoutString += kShortPointerLayout;
  }

 protected:
  uint64_t getPointerWidthV(LangAS space) const override {
    return IsShort(space) ? 32 : PointerWidth;
  }
  uint64_t getPointerAlignV(LangAS space) const override {
    return IsShort(space) ? 32 : PointerAlign;
  }

  // NVPTX's are protected too.
  llvm::ArrayRef<const char*> getGCCRegNames() const override {
    static constexpr const char* kNames[] = {"r0"};
    return kNames;
  }
  llvm::ArrayRef<GCCRegAlias> getGCCRegAliases() const override { return {}; }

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
    return nvptx_->validateAsmConstraint(name, constraint);
  }
  std::string_view getClobbers() const override {
    return nvptx_->getClobbers();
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
    return HasShortPointers(getTargetAddressSpace(space));
  }

  llvm::IntrusiveRefCntPtr<clang::TargetInfo> nvptx_;
};

}  // namespace

void UseShortPointers(clang::CompilerInstance& compiler) {
  compiler.setTarget(new ShortPointerTarget(compiler.getTarget()));
}

}  // namespace gpurtc
