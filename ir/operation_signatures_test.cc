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

TEST(OperationSignaturesTest, RefusesAMatrixProductOfNoKnownForm) {
  const auto load = [](const std::string& elements, const std::string& sums) {
    return Load(
        "declare void @gpurtc.matrix.multiply(i32, i64, i64, i64, ptr, ptr, "
        "ptr, ptr)",
        "%variable = add i32 0, 0\ncall void @gpurtc.matrix.multiply(i32 " +
            elements + ", i64 u0x2100543, i64 u0x2100543, i64 u0x" + sums +
            ", ptr null, ptr null, ptr null, ptr null)");
  };
  // These are the numbers of mma.m8n8k4 on doubles, which images have stored.
  EXPECT_EQ(load("0", "21800543"), absl::OkStatus());
  for (const absl::Status& status :
       {load("%variable", "21800543"), load("63", "21800543"),
        load("1", "21800543"), load("0", "21800544"), load("0", "2100543")}) {
    EXPECT_EQ(KindOf(status), ErrorKind::kInvalidImage);
    EXPECT_THAT(status.ToString(), HasSubstr("unknown types or layouts"));
  }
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
