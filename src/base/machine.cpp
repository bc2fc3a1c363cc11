#include "base/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <string>

#include "base/control_groups.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"

namespace grundy::app {
namespace {

/// The number at `index` in a file of numbers; 0 if there is none.
std::uint64_t number_in_file(const std::string& path, int index) {
    if (access(path.c_str(), R_OK) != 0) return 0;
    try {
        std::string text = read_file(path);
        char* at = text.data();
        std::uint64_t number = 0;
        for (int i = 0; i <= index; ++i) number = std::strtoull(at, &at, 10);
        return number;
    } catch (const BadInput&) {
        return 0;
    }
}

std::uint64_t page_bytes() { return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)); }

}  // namespace

std::uint64_t resident_bytes(int process) {
    const std::string name = process == 0 ? "self" : std::to_string(process);
    return number_in_file("/proc/" + name + "/statm", 1) * page_bytes();
}

std::uint64_t default_memory_limit() {
    std::uint64_t bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
    bytes = std::min(bytes, control_group_bytes().value_or(bytes));
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) {
        bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
    }
    return bytes / 2;
}

int available_cores() {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
    const auto count = static_cast<std::uint64_t>(std::max(1, CPU_COUNT(&cores)));
    return static_cast<int>(std::min(count, control_group_cores().value_or(count)));
}

}  // namespace grundy::app
