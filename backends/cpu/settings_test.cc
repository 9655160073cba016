#include "backends/cpu/settings.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <map>

#include "support/error.h"

namespace gpurtc::cpu {
namespace {

namespace fs = std::filesystem;

std::optional<int> LimitWith(const std::map<std::string, std::string>& files) {
  const fs::path root = fs::path(testing::TempDir()) / "root";
  fs::remove_all(root);
  for (const auto& [name, text] : files) {
    fs::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  return CgroupCpuLimit(root);
}

TEST(SettingsTest, EngineIsOneOfThree) {
  unsetenv("GPURTC_ENGINE");
  EXPECT_EQ(*ChosenEngine(), EngineChoice::kAuto);
  setenv("GPURTC_ENGINE", "Vector", 1);
  EXPECT_EQ(*ChosenEngine(), EngineChoice::kVector);
  setenv("GPURTC_ENGINE", "fast", 1);
  EXPECT_EQ(KindOf(ChosenEngine().status()), ErrorKind::kInvalidProfile);
}

TEST(SettingsTest, ThreadCountIsPositive) {
  unsetenv("GPURTC_THREADS");
  EXPECT_GE(*ChosenThreadCount(), 1);
  setenv("GPURTC_THREADS", "7", 1);
  EXPECT_EQ(*ChosenThreadCount(), 7);
  for (const char* bad : {"0", "-1", "two", "2x", "1.5", "99999999999"}) {
    setenv("GPURTC_THREADS", bad, 1);
    EXPECT_EQ(KindOf(ChosenThreadCount().status()), ErrorKind::kInvalidProfile);
  }
}

TEST(SettingsTest, TheTightestQuotaOfAnyLevelHolds) {
  EXPECT_EQ(LimitWith({{"proc/self/cgroup", "0::/a/b\n"},
                       {"sys/fs/cgroup/a/b/cpu.max", "max 100000\n"},
                       {"sys/fs/cgroup/a/cpu.max", "250000 100000\n"},
                       {"sys/fs/cgroup/cpu.max", "800000 100000\n"}}),
            3);
}

TEST(SettingsTest, ReadsVersionOneGroups) {
  std::map<std::string, std::string> files = {
      {"proc/self/cgroup", "3:cpuset:/x\n2:cpu,cpuacct:/docker/1\n"},
      {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n"},
      {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}};
  EXPECT_EQ(LimitWith(files), 1);
  files["sys/fs/cgroup/cpu/cpu.cfs_quota_us"] = "-1\n";
  EXPECT_EQ(LimitWith(files), std::nullopt);
}

}  // namespace
}  // namespace gpurtc::cpu
