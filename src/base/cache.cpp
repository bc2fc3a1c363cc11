// An entry is its content, then its whole key, then a checksum of both.
#include "base/cache.hpp"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "grundy/core/id_table.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t max_cache_entries = 2000;
constexpr std::size_t checksum_size = 16;

std::string sealed_key(std::string_view key) {
    return std::string(key) + "\n" + std::to_string(key.size());
}

std::vector<std::string> paths_in(const std::string& folder) {
    std::vector<std::string> paths;
    if (DIR* listing = opendir(folder.c_str())) {
        while (const dirent* entry = readdir(listing)) {
            if (entry->d_name[0] != '.') paths.push_back(folder + "/" + entry->d_name);
        }
        closedir(listing);
    }
    std::ranges::sort(paths);
    return paths;
}

/// Removes the older half of a full cache.
void prune(const std::string& folder) {
    const std::vector<std::string> paths = paths_in(folder);
    if (paths.size() <= max_cache_entries) return;
    std::vector<std::pair<std::int64_t, std::string>> by_age;
    for (const std::string& path : paths) {
        struct stat status {};
        if (stat(path.c_str(), &status) == 0) by_age.emplace_back(status.st_mtime, path);
    }
    std::ranges::sort(by_age);
    by_age.resize(by_age.size() / 2);
    for (const auto& entry : by_age) unlink(entry.second.c_str());
}

std::string data_fingerprint() {
    const std::string data = install_prefix() + "/share/grundy/";
    std::vector<std::string> pending{data + "python/grundy/detail", data + "runtime"};
    std::string all;
    while (!pending.empty()) {
        const std::string folder = std::move(pending.back());
        pending.pop_back();
        for (std::string& path : paths_in(folder)) {
            if (path.find('.', folder.size()) != std::string::npos) {
                all += file_fingerprint(path);
            } else if (!path.ends_with("__pycache__")) {
                pending.push_back(std::move(path));
            }
        }
    }
    return checksum(all);
}

}  // namespace

std::string checksum(std::string_view text) {
    std::uint64_t hash = text.size();
    for (std::size_t at = 0; at < text.size(); at += sizeof hash) {
        std::uint64_t word = 0;
        std::memcpy(&word, text.data() + at, std::min(sizeof word, text.size() - at));
        hash = detail::mix_hash(hash, word);
    }
    std::string digits;
    for (; digits.size() < checksum_size; hash >>= 4) digits += "0123456789abcdef"[hash & 15];
    return digits;
}

std::optional<std::string> entry_path(std::string_view key) {
    const auto folder = cache_folder("native");
    if (!folder) return std::nullopt;
    return *folder + "/" + checksum(key);
}

std::optional<std::string> recall(std::string_view key) {
    const auto path = entry_path(key);
    struct stat status {};
    if (!path || stat(path->c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    std::string entry;
    try {
        entry = read_file(*path);
    } catch (const BadInput&) {
        return std::nullopt;
    }
    const std::string sealed = sealed_key(key);
    if (entry.size() < sealed.size() + checksum_size) return std::nullopt;
    const std::string_view body = std::string_view(entry).substr(0, entry.size() - checksum_size);
    if (!body.ends_with(sealed) || !entry.ends_with(checksum(body))) return std::nullopt;
    entry.resize(body.size() - sealed.size());
    return entry;
}

void remember(std::string_view key, std::string_view content) {
    const auto path = entry_path(key);
    if (!path) return;
    prune(path->substr(0, path->rfind('/')));
    const std::string body = std::string(content) + sealed_key(key);
    if (!recall(key)) unlink(path->c_str());  // a link or a FIFO must not be written through
    try {
        replace_file(*path, body + checksum(body));
    } catch (const BadInput&) {
        return;  // the next run does the work again
    }
}

std::string file_fingerprint(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return path;
    return path + " " + std::to_string(status.st_size) + " " +
           std::to_string(status.st_mtim.tv_sec) + "." + std::to_string(status.st_mtim.tv_nsec);
}

const std::string& code_fingerprint() {
    static const std::string fingerprint = data_fingerprint() + file_fingerprint("/proc/self/exe");
    return fingerprint;
}

}  // namespace grundy::app
