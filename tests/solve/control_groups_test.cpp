#include "base/control_groups.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "base/files.hpp"

namespace grundy::app {
namespace {

class ControlGroups : public testing::Test {
protected:
    [[nodiscard]] const std::string& root() const { return folder_.path(); }

    void write(const std::string& name, const std::string& text) const {
        const std::filesystem::path path = root() + name;
        std::filesystem::create_directories(path.parent_path());
        std::ofstream(path) << text << '\n';
    }

private:
    TemporaryFolder folder_;
};

TEST_F(ControlGroups, SetNoLimitWhereThereAreNone) {
    EXPECT_EQ(control_group_bytes(root()), std::nullopt);
    EXPECT_EQ(control_group_cores(root()), std::nullopt);
}

TEST_F(ControlGroups, OfVersion2TakeTheLeastAboveTheProcess) {
    write("/proc/self/cgroup", "0::/a/b/c");
    write("/proc/self/mountinfo", "30 20 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw");
    write("/sys/fs/cgroup/a/memory.max", "5000");
    write("/sys/fs/cgroup/a/b/memory.max", "7000");
    write("/sys/fs/cgroup/a/b/c/memory.max", "max");
    write("/sys/fs/cgroup/other/memory.max", "10");
    write("/sys/fs/cgroup/a/b/cpu.max", "250000 100000");
    write("/sys/fs/cgroup/a/b/c/cpu.max", "max 100000");
    EXPECT_EQ(control_group_bytes(root()), 5000U);
    EXPECT_EQ(control_group_cores(root()), 3U);
}

TEST_F(ControlGroups, OfVersion1AreFoundUnderAContainersMount) {
    write("/proc/self/cgroup", "5:cpuset:/\n4:memory:/box/job\n3:cpu,cpuacct:/box/job\n0::/");
    write("/proc/self/mountinfo",
          "31 20 0:27 /box /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory\n"
          "32 20 0:28 / /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
          "33 20 0:29 / /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct");
    write("/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712");
    write("/sys/fs/cgroup/memory/job/memory.limit_in_bytes", "4096");
    write("/sys/fs/cgroup/cpu,cpuacct/box/cpu.cfs_quota_us", "50000");
    write("/sys/fs/cgroup/cpu,cpuacct/box/cpu.cfs_period_us", "100000");
    write("/sys/fs/cgroup/cpu,cpuacct/box/job/cpu.cfs_quota_us", "-1");
    write("/sys/fs/cgroup/cpu,cpuacct/box/job/cpu.cfs_period_us", "100000");
    EXPECT_EQ(control_group_bytes(root()), 4096U);
    EXPECT_EQ(control_group_cores(root()), 1U);
}

}  // namespace
}  // namespace grundy::app
