#include "mappings/profiles.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>

namespace gpurtc {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

const DeviceProfile& Profile(const std::string& spec) {
  return *FindProfile(spec).value();
}

std::string ErrorOf(const std::string& spec) {
  const absl::Status status = FindProfile(spec).status();
  EXPECT_EQ(KindOf(status), ErrorKind::kInvalidProfile) << spec;
  return std::string(status.message());
}

std::string WriteFile(const std::string& name, const std::string& text) {
  std::string path = testing::TempDir() + name;
  std::ofstream(path) << text;
  return path;
}

TEST(ProfilesTest, DefaultsMatchTheVendors) {
  EXPECT_THAT(BuiltinProfileNames(),
              ElementsAre("cuda", "dcu", "gpu", "musa", "ppu", "rocm"));
  EXPECT_EQ(Profile("cuda").arch, "sm_90");
  EXPECT_EQ(Profile("ppu").max_block_dim[2], 128);
  EXPECT_EQ(Profile("musa").shared_memory_per_block_optin, 192 * 1024);
  EXPECT_EQ(Profile("dcu").lanes, 64);
  EXPECT_EQ(Profile("rocm:gfx1100").lanes, 32);
  EXPECT_EQ(Profile("musa:mp_22").warp_size, 128);
  EXPECT_EQ(Profile("musa:mp_22").lanes, 32);
}

TEST(ProfilesTest, TheS5000AndTheBW1000AreAsTheyReportThemselves) {
  const DeviceProfile& s5000 = Profile("musa:mp_31");
  EXPECT_EQ(s5000.multiprocessors, 56);
  EXPECT_EQ(s5000.max_threads_per_multiprocessor, 3072);
  EXPECT_EQ(s5000.registers_per_block, 131072);
  EXPECT_EQ(Profile("dcu:gfx936").multiprocessors, 80);
}

TEST(ProfilesTest, AFileThatLimitsTheGridLimitsEveryLaunch) {
  EXPECT_EQ(Profile("cuda").max_runtime_grid_dim[1], 65535);
  EXPECT_GT(Profile("rocm").max_runtime_grid_dim[1], 65536);
  const std::string path = WriteFile(
      "grid.yaml", "{extends: rocm, device: {max_grid_dim: [4, 3, 2]}}");
  EXPECT_THAT(Profile(path).max_runtime_grid_dim, ElementsAre(4, 3, 2));
}

TEST(ProfilesTest, OnlyAmdAndHygonRunInLockStep) {
  for (const std::string& name : BuiltinProfileNames()) {
    for (const std::string& arch : Profile(name).architectures) {
      EXPECT_EQ(FindArchitecture(Profile(name), arch)->lane_scheduling,
                name == "dcu" || name == "rocm" ? LaneScheduling::kLockStep
                                                : LaneScheduling::kIndependent)
          << name << ":" << arch;
    }
  }
}

TEST(ProfilesTest, BlocksPerMultiprocessorFollowTheArchitecture) {
  const std::pair<const char*, uint32_t> cases[] = {
      {"cuda:sm_75", 16},  {"cuda:sm_80", 32},   {"cuda:sm_86", 16},
      {"cuda:sm_89", 24},  {"cuda:sm_90", 32},   {"cuda:sm_100", 32},
      {"cuda:sm_110", 24}, {"cuda:sm_120", 24},  {"dcu", 40},
      {"rocm:gfx90a", 32}, {"rocm:gfx1100", 64}, {"musa", 32},
      {"ppu", 32},
  };
  for (const auto& [spec, blocks] : cases) {
    EXPECT_EQ(Profile(spec).max_blocks_per_multiprocessor, blocks) << spec;
  }
}

TEST(ProfilesTest, SchedulingAndBlocksPerMultiprocessorHaveDefaults) {
  const std::string path = WriteFile("whole.yaml", R"(
backend: dcu
api: hip
device:
  device_name: X
  compute_major: 9
  compute_minor: 0
  warp_size: 64
  max_threads_per_block: 256
  max_block_dim: [256, 1, 1]
  max_grid_dim: [256, 1, 1]
  multiprocessors: 1
  max_threads_per_multiprocessor: 256
  registers_per_block: 65536
  registers_per_thread: 32
  total_memory: 1 GiB
  shared_memory_per_block: 0
  constant_memory: 0
  max_parameter_size: 64
  max_local_memory_per_thread: 64
architectures:
  wide: {}
  narrow: {lanes: 32}
  chosen: {lane_scheduling: independent}
)");
  const DeviceProfile& wide = Profile(path + ":wide");
  EXPECT_EQ(wide.lane_scheduling, LaneScheduling::kLockStep);
  EXPECT_EQ(wide.max_blocks_per_multiprocessor, 32);
  EXPECT_THAT(ValuesOf(wide),
              Contains(FieldsAre("lane_scheduling", "lock_step",
                                 Evidence::kAssumed, "default")));
  for (const char* arch : {":narrow", ":chosen"}) {
    EXPECT_EQ(Profile(path + arch).lane_scheduling,
              LaneScheduling::kIndependent)
        << arch;
  }
}

TEST(ProfilesTest, EveryBuiltinValueSaysHowItIsKnown) {
  for (const std::string& name : BuiltinProfileNames()) {
    for (const std::string& arch : Profile(name).architectures) {
      for (const ProfileValue& value :
           ValuesOf(*FindArchitecture(Profile(name), arch))) {
        EXPECT_NE(value.evidence, Evidence::kUnmarked) << value.location;
        EXPECT_NE(value.location, "default") << arch << " " << value.key;
      }
    }
  }
}

TEST(ProfilesTest, SpellingsOfOneProfileAgree) {
  EXPECT_EQ(&Profile("DCU"), &Profile(" dcu\r"));
  EXPECT_EQ(&Profile("PPU:PPU_15"), &Profile("ppu:ppu0015"));
  EXPECT_FALSE(Profile("dcu").arch_is_pinned);
  EXPECT_TRUE(Profile("dcu:gfx906").arch_is_pinned);
  EXPECT_EQ(FindArchitecture(Profile("dcu"), "gfx90a"), nullptr);
}

TEST(ProfilesTest, UnknownNamesListTheChoices) {
  EXPECT_THAT(ErrorOf("mussa"), HasSubstr("cuda, dcu, gpu, musa, ppu, rocm"));
  EXPECT_THAT(ErrorOf("ppu:sm_90"), HasSubstr("ppu001, ppu0015"));
  EXPECT_THAT(ErrorOf("ppu:"), HasSubstr("ppu001, ppu0015"));
  EXPECT_THAT(ErrorOf("absent.yaml"), HasSubstr("No such file"));
}

TEST(ProfilesTest, TheVariableBeatsTheFallback) {
  setenv("GPURTC_PROFILE", "", 1);
  EXPECT_FALSE(ProfileIsChosen());
  EXPECT_EQ(CurrentProfile("ppu").value()->name, "ppu");
  setenv("GPURTC_PROFILE", "Musa", 1);
  EXPECT_TRUE(ProfileIsChosen());
  EXPECT_EQ(CurrentProfile("ppu").value()->name, "musa");
  setenv("GPURTC_PROFILE", "nope", 1);
  EXPECT_FALSE(CurrentProfile("ppu").ok());
  unsetenv("GPURTC_PROFILE");
}

TEST(ProfilesTest, AFileChangesAFewFieldsOfEveryArchitecture) {
  const std::string path = WriteFile(
      "wide.yaml",
      "extends: cuda\ndevice: {warp_size: 64, total_memory: 1 GiB}\n");
  EXPECT_EQ(Profile(path).name, "wide");
  EXPECT_EQ(Profile(path).lanes, 64);
  EXPECT_EQ(Profile(path).multiprocessors, 132);
  EXPECT_EQ(Profile(path + ":sm_75").total_memory, 1 << 30);
  EXPECT_EQ(Profile("cuda").lanes, 32);
}

TEST(ProfilesTest, AFileExtendsItsNeighbour) {
  WriteFile("base.yaml", "extends: dcu:gfx928\ndevice: {multiprocessors: 2}");
  const DeviceProfile& device = Profile(
      WriteFile("top.yaml", "extends: base.yaml\ndevice: {device_name: X}"));
  EXPECT_EQ(device.arch, "gfx928");
  EXPECT_TRUE(device.arch_is_pinned);
  EXPECT_EQ(device.multiprocessors, 2);
  EXPECT_EQ(device.device_name, "X");
}

TEST(ProfilesTest, SenselessFilesAreRefusedAtTheirLine) {
  const std::pair<const char*, const char*> cases[] = {
      {"device: {warpsize: 32}", "warp_size"},
      {"device: {warp_size: 48}", "32, 64"},
      {"device: {lanes: 64}", "must not exceed warp_size"},
      {"device: {lane_scheduling: lockstep}", "independent, lock_step"},
      {"device: {max_blocks_per_multiprocessor: 0}", "from 1 to"},
      {"device: {max_threads_per_block: 0}", "from 1 to 1024"},
      {"device: {max_block_dim: [1, 2]}", "[x, y, z]"},
      {"device: {shared_memory_per_block_optin: 1}", "must not exceed"},
      {"device: {missing: [doubles]}", "separate_compilation"},
      {"device: {default_launch_bound: 256}", "backend: dcu"},
      {"architectures: {sm_91: {multiprocessors: 1}}", "sm_90"},
      {"default_architecture: gfx906", "sm_90"},
      {"backend: tpu", "cuda, dcu, gpu, musa, ppu"},
      {"format: 2", "reads format 1"},
      {"warp_size: 64", "device, architectures"},
  };
  for (const auto& [line, expected] : cases) {
    EXPECT_THAT(
        ErrorOf(WriteFile("bad.yaml", std::string("extends: cuda\n") + line)),
        AllOf(HasSubstr("bad.yaml:2: "), HasSubstr(expected)));
  }
  EXPECT_THAT(ErrorOf(WriteFile("bad.yaml", "extends: cuba")),
              AllOf(HasSubstr("bad.yaml:1: "), HasSubstr("cuda, dcu")));
  EXPECT_THAT(ErrorOf(WriteFile("bad.yaml", "extends: bad.yaml")),
              HasSubstr("extends itself"));
}

TEST(ProfilesTest, AnInheritedArchitectureThatTheFileDoesNotFitIsLeftOut) {
  const absl::StatusOr<const DeviceProfile*> profile =
      FindProfile(WriteFile("older.yaml",
                            "extends: rocm:gfx90a\ndevice: "
                            "{shared_memory_per_multiprocessor: 96 KiB, "
                            "max_local_memory_per_thread: 256 KiB}"));
  ASSERT_TRUE(profile.ok()) << profile.status();
  EXPECT_THAT((*profile)->architectures,
              AllOf(testing::Contains("gfx942"),
                    testing::Not(testing::Contains("gfx950"))));
  EXPECT_EQ((*profile)->max_stack_per_warp, 0U);
}

}  // namespace
}  // namespace gpurtc
