#include "ir/operation_signatures.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/module_tools.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "support/error.h"

namespace gpurtc {
namespace {

using testing::HasSubstr;

// Reads a module as the backends do, from its bitcode.
absl::Status Load(const std::string& declaration, const std::string& call) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic error;
  const std::unique_ptr<llvm::Module> module = llvm::parseAssemblyString(
      declaration + "\ndefine void @f() {\n" + call + "\nret void\n}", error,
      context);
  if (module == nullptr) return absl::InternalError(error.getMessage().str());
  return ReadBitcode(WriteBitcode(*module), context).status();
}

constexpr char kBallot[] = "declare i64 @gpurtc.warp.ballot(i64, i32)";

TEST(OperationSignaturesTest, AcceptsTheTablesTypes) {
  EXPECT_EQ(Load(kBallot, "call i64 @gpurtc.warp.ballot(i64 -1, i32 1)"),
            absl::OkStatus());
}

TEST(OperationSignaturesTest, RefusesADeclarationOfAnotherType) {
  const absl::Status status =
      Load("declare i32 @gpurtc.warp.ballot(i32, i32)", "");
  EXPECT_EQ(KindOf(status), ErrorKind::kInvalidImage);
  EXPECT_THAT(status.ToString(),
              HasSubstr("gpurtc.warp.ballot as `i32 (i32, i32)`, but its type "
                        "is `i64 (i64, i32)`"));
  EXPECT_EQ(KindOf(Load("@gpurtc.printf = external global i32", "")),
            ErrorKind::kInvalidImage);
}

TEST(OperationSignaturesTest, RefusesACallOfAnotherType) {
  EXPECT_THAT(Load(kBallot, "call i64 @gpurtc.warp.ballot()").ToString(),
              HasSubstr("as `i64 ()`"));
}

TEST(OperationSignaturesTest, PrintfNeedsOnlyItsTwoArguments) {
  EXPECT_EQ(Load("declare void @gpurtc.printf(ptr, i64)",
                 "call void @gpurtc.printf(ptr null, i64 0)"),
            absl::OkStatus());
  EXPECT_EQ(KindOf(Load("declare i32 @gpurtc.printf(ptr)",
                        "call i32 @gpurtc.printf(ptr null)")),
            ErrorKind::kInvalidImage);
}

}  // namespace
}  // namespace gpurtc
