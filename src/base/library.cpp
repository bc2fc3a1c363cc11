#include "base/library.hpp"

#include <dlfcn.h>

#include "base/cache.hpp"
#include "base/compiler.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"

namespace grundy::app {
namespace {

/// Floating-point operations stay as written, so that they round as CPython's do.
constexpr const char* generated_code_flags =
    "-std=c++17 -O2 -w -pipe -fPIC -shared -nostdlib -fno-stack-protector -fno-rtti "
    "-fno-math-errno -ffp-contract=off -fno-semantic-interposition";

std::string first_error(const std::string& log) {
    const std::size_t error = log.find("error");
    const std::size_t begin = error == std::string::npos ? 0 : error;
    const std::string line =
        log.substr(begin, std::min<std::size_t>(log.find('\n', begin) - begin, 160));
    return line.empty() ? "" : ": " + line;
}

std::unique_ptr<Library> open_library(const std::optional<std::string>& path) {
    void* const handle = path ? dlopen(path->c_str(), RTLD_NOW | RTLD_LOCAL) : nullptr;
    return handle != nullptr ? std::make_unique<Library>(handle) : nullptr;
}

}  // namespace

std::unique_ptr<Library> Library::load(const std::string& source, Compiling compiling,
                                       Budget& budget) {
    CommandWords command = compiler_command(generated_code_flags);
    command.push_back("-I" + install_prefix() + "/share/grundy/runtime");
    const std::string key = command_fingerprint(command) + code_fingerprint() + "\n" + source;
    if (recall(key)) {
        if (auto library = open_library(entry_path(key))) return library;
    }
    if (compiling == Compiling::cached_only) return nullptr;
    try {
        const TemporaryFolder folder;
        const std::string output = folder.path() + "/rules.so";
        const std::string input = folder.path() + "/rules.cpp";
        create_file(input, source);
        command.insert(command.end(), {input, "-o", output, "-lgcc"});
        if (const auto log = run_compiler(command, folder.path(), budget)) {
            throw NativeGaveUp(command.front() + " failed" + first_error(*log));
        }
        remember(key, read_file(output));
        // Either place may be mounted without the right to execute.
        if (auto library = open_library(output)) return library;
        const char* const reason = dlerror();
        const std::string message = reason != nullptr ? reason : output;
        if (auto library = recall(key) ? open_library(entry_path(key)) : nullptr) return library;
        throw NativeGaveUp("cannot load the compiled rules: " + message);
    } catch (const BadInput& error) {
        throw NativeGaveUp(error.what());
    }
}

std::unique_ptr<Library> Library::load_copy(const std::string& bytes) {
    const auto load_from = [&](const std::string& parent) {
        const TemporaryFolder folder(parent);
        create_file(folder.path() + "/rules.so", bytes);
        return open_library(folder.path() + "/rules.so");
    };
    if (auto library = load_from("")) return library;
    const char* const reason = dlerror();
    const std::string message = reason != nullptr ? reason : "";
    // The first place may be mounted without the right to execute.
    const auto cache = cache_folder("loading");
    if (auto library = cache ? load_from(*cache) : nullptr) return library;
    throw BadInput("cannot load the compiled rules: " + message);
}

Library::~Library() { dlclose(handle_); }

void* Library::symbol(const char* name) const {
    void* const address = dlsym(handle_, name);
    if (address == nullptr) throw NativeGaveUp(std::string("the compiled rules lack ") + name);
    return address;
}

}  // namespace grundy::app
