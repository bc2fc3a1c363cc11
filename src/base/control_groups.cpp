#include "base/control_groups.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <vector>

namespace grundy::app {
namespace {

bool lists_controller(const std::string& list, const std::string& controller) {
    return ("," + list + ",").find("," + controller + ",") != std::string::npos;
}

/// The process's group in the hierarchy of `controller`, which is empty for version 2.
std::optional<std::string> own_group(const std::string& root, const std::string& controller) {
    std::ifstream groups(root + "/proc/self/cgroup");
    for (std::string number, list, path; std::getline(groups, number, ':') &&
                                         std::getline(groups, list, ':') &&
                                         std::getline(groups, path);) {
        if (lists_controller(list, controller)) return path;
    }
    return std::nullopt;
}

/// The folders of the process's groups and of those above them, as far as they are mounted.
std::vector<std::string> group_folders(const std::string& root, const std::string& controller) {
    std::vector<std::string> folders;
    std::ifstream mounts(root + "/proc/self/mountinfo");
    for (std::string line; std::getline(mounts, line);) {
        const std::size_t dash = line.find(" - cgroup");
        if (dash == std::string::npos) continue;
        std::string skipped;
        std::string top;
        std::string mount;
        std::string type;
        std::string options;
        std::istringstream(line) >> skipped >> skipped >> skipped >> top >> mount;
        std::istringstream(line.substr(dash + 3)) >> type >> skipped >> options;
        if (type == "cgroup" && !lists_controller(options, controller)) continue;
        std::string path = own_group(root, type == "cgroup" ? controller : "").value_or("");
        if (top != "/") path = path.starts_with(top) ? path.substr(top.size()) : "";
        mount.insert(0, root);
        for (; path.size() > 1 && path.starts_with('/'); path.erase(path.rfind('/'))) {
            folders.push_back(mount + path);
        }
        folders.push_back(mount);
    }
    return folders;
}

/// The numbers that begin a file. "max" and -1, which mean no limit, end them.
std::vector<std::uint64_t> limits_in(const std::string& path) {
    std::vector<std::uint64_t> numbers;
    std::ifstream file(path);
    for (std::int64_t number = 0; file >> number && number > 0;) {
        numbers.push_back(static_cast<std::uint64_t>(number));
    }
    return numbers;
}

void lower_to(std::optional<std::uint64_t>& least, std::uint64_t value) {
    least = std::min(least.value_or(value), value);
}

}  // namespace

std::optional<std::uint64_t> control_group_bytes(const std::string& root) {
    std::optional<std::uint64_t> least;
    for (const std::string& folder : group_folders(root, "memory")) {
        for (const char* name : {"/memory.max", "/memory.high", "/memory.limit_in_bytes"}) {
            for (const std::uint64_t bytes : limits_in(folder + name)) lower_to(least, bytes);
        }
    }
    return least;
}

std::optional<std::uint64_t> control_group_cores(const std::string& root) {
    std::optional<std::uint64_t> least;
    for (const std::string& folder : group_folders(root, "cpu")) {
        std::vector<std::uint64_t> quota_and_period;
        for (const char* name : {"/cpu.max", "/cpu.cfs_quota_us", "/cpu.cfs_period_us"}) {
            for (const std::uint64_t time : limits_in(folder + name)) {
                quota_and_period.push_back(time);
            }
        }
        if (quota_and_period.size() != 2) continue;
        lower_to(least, (quota_and_period[0] + quota_and_period[1] - 1) / quota_and_period[1]);
    }
    return least;
}

}  // namespace grundy::app
