#include "os/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "os/descriptor.hpp"
#include "os/errors.hpp"

namespace grundy::app {
namespace {

[[noreturn]] void fail_on_file(const char* verb, const std::string& path, int error) {
    throw BadInput(std::string("cannot ") + verb + " " + path + ": " + strerror(error));
}

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

std::string read_file(const std::string& path) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (file.number() < 0) fail_on_file("read", path, errno);
    std::string content;
    std::array<char, 1 << 16> chunk;
    while (true) {
        const ssize_t size = read(file.number(), chunk.data(), chunk.size());
        if (size == 0) return content;
        if (size > 0) content.append(chunk.data(), static_cast<std::size_t>(size));
        if (size < 0 && errno != EINTR) fail_on_file("read", path, errno);
    }
}

DraftFile::DraftFile(std::string path)
    : path_(std::move(path)),
      draft_(path_ + "." + std::to_string(gettid()) + ".tmp"),
      file_(open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)) {
    if (file_.number() < 0) fail_on_file("write", path_, errno);
}

DraftFile::~DraftFile() {
    if (file_.number() >= 0) unlink(draft_.c_str());
}

void DraftFile::write(std::string_view piece) {
    if (!write_all(file_.number(), piece)) fail_on_file("write", path_, errno);
}

void DraftFile::commit() {
    if (fdatasync(file_.number()) != 0 || std::rename(draft_.c_str(), path_.c_str()) != 0) {
        fail_on_file("write", path_, errno);
    }
    file_.close();
}

void replace_file(const std::string& path, std::string_view content) {
    DraftFile file(path);
    file.write(content);
    file.commit();
}

bool create_file(const std::string& path, std::string_view content) {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file.number() < 0 && errno == EEXIST) return false;
    if (file.number() < 0 || !write_all(file.number(), content)) fail_on_file("write", path, errno);
    return true;
}

bool make_folders(const std::string& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    errno = error.value();
    return !error;
}

std::string install_prefix() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

std::optional<std::string> cache_folder(std::string_view name) {
    std::string root = variable("GRUNDY_CACHE");
    if (root.empty() && !variable("XDG_CACHE_HOME").empty()) {
        root = variable("XDG_CACHE_HOME") + "/grundy";
    }
    if (root.empty() && !variable("HOME").empty()) root = variable("HOME") + "/.cache/grundy";
    const std::string folder = root + "/" + std::string(name);
    if (root.empty() || !make_folders(folder)) return std::nullopt;
    return folder;
}

TemporaryFolder::TemporaryFolder() {
    for (const std::string& root : {variable("TMPDIR"), std::string("/tmp")}) {
        path_ = root + "/grundy-XXXXXX";
        if (!root.empty() && mkdtemp(path_.data()) != nullptr) return;
    }
    fail_on_file("create", path_, errno);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace grundy::app
