#include "backends/cpu/engine/jit.h"

#include <cstdint>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

namespace gpurtc::cpu {
namespace {

constexpr char kModule[] = R"(
  @base = external global i32
  @table = private constant [3 x i32] [i32 100, i32 200, i32 300]
  declare i32 @twice(i32)
  declare i32 @atoi(ptr)

  define i32 @sum(i64 %index, ptr %text) {
    %base = load i32, ptr @base
    %doubled = call i32 @twice(i32 %base)
    %address = getelementptr i32, ptr @table, i64 %index
    %entry = load i32, ptr %address
    %parsed = call i32 @atoi(ptr %text)
    %partial = add i32 %doubled, %entry
    %sum = add i32 %partial, %parsed
    ret i32 %sum
  })";

int32_t Twice(int32_t value) { return 2 * value; }

class JitTest : public testing::Test {
 protected:
  absl::StatusOr<SymbolTable> Load(const SymbolTable& imports) {
    llvm::LLVMContext context;
    llvm::SMDiagnostic error;
    const auto module = llvm::parseAssemblyString(kModule, error, context);
    jit_->Adopt(*module);
    return jit_->Load(jit_->Compile(*module).value(), imports);
  }

  const std::unique_ptr<Jit> jit_ = Jit::Create().value();
  int32_t base_ = 20;
};

TEST_F(JitTest, LinksImportsAndTheCLibrary) {
  const absl::StatusOr<SymbolTable> exports =
      Load({{"base", &base_}, {"twice", reinterpret_cast<void*>(Twice)}});
  ASSERT_TRUE(exports.ok()) << exports.status();
  ASSERT_THAT(*exports, testing::ElementsAre(testing::Key("sum")));
  const auto sum =
      reinterpret_cast<int32_t (*)(int64_t, const char*)>(exports->at("sum"));
  EXPECT_EQ(sum(2, "5"), 345);
}

TEST_F(JitTest, NamesAnUndefinedSymbol) {
  EXPECT_THAT(Load({{"base", &base_}}).status().ToString(),
              testing::HasSubstr("twice is undefined"));
}

}  // namespace
}  // namespace gpurtc::cpu
