// What the checker finds in a routine's operands.
#include <cstdlib>
#include <string>
#include <vector>

#include "backends/cpu/check/kinds.h"
#include "backends/routine_fixture.h"
#include "support/finding_file.h"

namespace gpurtc {
namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using enum Operand::Access;

class CheckedRoutineTest : public RoutineFixture {
 protected:
  static std::string LogPath() { return testing::TempDir() + "findings"; }

  void SetUp() override {
    // Repeats are merged by function, so each test has its own.
    name_ = testing::UnitTest::GetInstance()->current_test_info()->name();
    ASSERT_EQ(CreateFindingFile(LogPath()), absl::OkStatus());
    setenv(cpu::check::kLogVariable, LogPath().c_str(), 1);
    setenv(cpu::check::kKindsVariable, "all", 1);
    Open("cuda");
    unsetenv(cpu::check::kKindsVariable);
  }
  void TearDown() override { std::remove(LogPath().c_str()); }

  // "KIND: MESSAGE", for all of the test's calls. None may fail.
  std::vector<std::string> FindingsAfter(std::vector<Operand> operands) {
    EXPECT_EQ(Compute(Increment(std::move(operands))), absl::OkStatus());
    return Findings();
  }
  std::vector<std::string> Findings() const {
    std::vector<std::string> findings;
    for (const Finding& finding : ReadFindingFile(LogPath()).entries) {
      EXPECT_EQ(finding.kernel, name_);
      if (finding.kind != cpu::check::kLaunchEntry)
        findings.push_back(finding.kind + ": " + finding.message);
    }
    return findings;
  }
};

TEST_F(CheckedRoutineTest, BoundsAreExactAndTheCallGoesOn) {
  float* const x = Upload({1, 2, 3, 4, 5});
  EXPECT_THAT(FindingsAfter({Floats("fits", x, kRead, 2, {2, 3})}), IsEmpty());
  EXPECT_THAT(
      FindingsAfter({Floats("a", x, kUpdate, 3, {2, 3}),
                     Floats("b", x + 1, kRead, 1, {2, -2})}),
      ElementsAre(
          ContainsRegex("^out-of-bounds: Bounds.* writes its operand a "
                        "at offset 20 of the 20-byte .*past its end"),
          ContainsRegex("^out-of-bounds: .* reads its operand b at "
                        "offset -4 of the 20-byte .*before its start")));
  EXPECT_THAT(Download(x, 5), ElementsAre(2, 3, 4, 5, 6));
}

TEST_F(CheckedRoutineTest, AStrideMayNotLeadToAnotherAllocation) {
  float* const x = Upload({1});
  float* const y = Upload({1});
  EXPECT_THAT(FindingsAfter({Floats("x", x, kRead, 1, {2, y - x})}),
              ElementsAre(ContainsRegex("^out-of-bounds: .*past its end")));
}

TEST_F(CheckedRoutineTest, EachBadPointerHasItsKind) {
  float* const freed = Upload({1});
  device_->Free(MemoryKind::kDevice, freed);
  const char* const bytes = reinterpret_cast<char*>(Upload({1, 2}));
  std::vector<float> host = {7};
  EXPECT_THAT(
      FindingsAfter({Floats("a", freed, kWrite, 1),
                     Floats("b", nullptr, kRead, 4),
                     Floats("c", host.data(), kWrite, 1),
                     Floats("d", bytes + 2, kRead, 1)}),
      ElementsAre(ContainsRegex("^use-after-free: .*operand a .*been freed"),
                  ContainsRegex("^out-of-bounds: .*operand b .*null pointer"),
                  ContainsRegex("^host-pointer: .*operand c "),
                  ContainsRegex("^misaligned: .*operand d .*aligned to 4")));
  EXPECT_EQ(host[0], 7);
}

TEST_F(CheckedRoutineTest, AVastOperandFailsTheCall) {
  EXPECT_EQ(
      KindOf(Compute(Increment({Floats("x", Allocate(1), kWrite, 1L << 40)}))),
      ErrorKind::kIllegalAddress);
  EXPECT_THAT(Findings(), ElementsAre(ContainsRegex("^out-of-bounds: "),
                                      ContainsRegex("^status: ")));
}

TEST_F(CheckedRoutineTest, OnlyDeclaredElementsAreReadOrWritten) {
  for (const MemoryKind kind : {MemoryKind::kDevice, MemoryKind::kManaged}) {
    Operand lower = Floats("lower", Allocate(24, kind), kWrite, 6, {3, 8});
    lower.band = {0, 6, 1};
    EXPECT_THAT(FindingsAfter({lower}), IsEmpty());
    lower.access = kRead;
    EXPECT_THAT(FindingsAfter({lower}), IsEmpty());
  }
  float* const x = Allocate(24);
  FindingsAfter({Floats("x", x, kWrite, 1, {12, 2})});
  EXPECT_THAT(FindingsAfter({Floats("y", x + 4, kRead, 1, {3, 3})}),
              ElementsAre(ContainsRegex(
                  "^uninitialized: .* reads its operand y at offset 28 of")));
}

TEST_F(CheckedRoutineTest, AnOutputDoesNotInitializeTheCallsOwnInput) {
  float* const x = Allocate(4);
  EXPECT_THAT(
      FindingsAfter({Floats("out", x, kWrite, 4), Floats("in", x, kRead, 4)}),
      ElementsAre(ContainsRegex("^uninitialized: .*operand in ")));
}

TEST_F(CheckedRoutineTest, TheHostInitializesManagedMemory) {
  float* const x = Allocate(8, MemoryKind::kManaged);
  x[0] = x[1] = 1;
  EXPECT_THAT(FindingsAfter({Floats("x", x, kRead, 2)}), IsEmpty());
  EXPECT_THAT(FindingsAfter({Floats("x", x, kRead, 3)}),
              ElementsAre(ContainsRegex("^uninitialized: .*offset 8 ")));
}

TEST_F(CheckedRoutineTest, StreamsRaceOnlyOnCommonElements) {
  float* const x = Upload({0, 0, 0, 0});
  const std::unique_ptr<Queue> other = *device_->CreateQueue();
  Submit(*other, Increment({Floats("odd", x + 1, kUpdate, 1, {2, 2})}));
  EXPECT_THAT(FindingsAfter({Floats("even", x, kUpdate, 1, {2, 2})}),
              IsEmpty());
  ASSERT_EQ(queue_->WaitFor(other->Mark()), absl::OkStatus());
  EXPECT_THAT(FindingsAfter({Floats("all", x, kUpdate, 4)}), IsEmpty());

  Submit(*other, Increment({Floats("last", x + 3, kWrite, 1)}));
  Download(x, 4);
  other->Synchronize();
  EXPECT_THAT(Findings(),
              ElementsAre(ContainsRegex(
                  "^stream-race: The call Streams.* \\(operand last\\) writes "
                  "offset 12 of .*, which a copy reads")));
}

}  // namespace
}  // namespace gpurtc
