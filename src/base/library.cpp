#include "base/library.hpp"

#include <dlfcn.h>
#include <fcntl.h>

#include <cstdlib>
#include <sstream>
#include <vector>

#include "base/cache.hpp"
#include "base/child.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"

namespace grundy::app {
namespace {

using Words = std::vector<std::string>;

Words words_of(const std::string& text) {
    Words words;
    std::istringstream stream(text);
    for (std::string word; stream >> word;) words.push_back(word);
    return words;
}

/// $CXX, which may have arguments, or else the first of the usual names.
Words find_compiler() {
    const char* const chosen = std::getenv("CXX");
    Words command = words_of(chosen != nullptr ? chosen : "");
    for (const std::string& name :
         command.empty() ? Words{"c++", "g++", "clang++"} : Words{command.front()}) {
        if (const auto path = find_program(name)) {
            command.resize(std::max<std::size_t>(command.size(), 1));
            command.front() = *path;
            return command;
        }
    }
    throw NativeGaveUp(command.empty() ? "there is no C++ compiler (c++, g++ or clang++) on PATH"
                                       : "CXX names " + command.front() + ", which is not found");
}

/// Floating-point operations stay as written, so that they round as CPython's do.
Words compiler_flags() {
    Words flags = words_of(
        "-std=c++17 -O2 -w -pipe -fPIC -shared -nostdlib -fno-stack-protector -fno-rtti "
        "-fno-math-errno -ffp-contract=off -fno-semantic-interposition");
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        flags.insert(flags.end(), {"-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"});
    }
#endif
    return flags;
}

std::string first_error(const std::string& log) {
    const std::size_t error = log.find("error");
    const std::size_t begin = error == std::string::npos ? 0 : error;
    const std::string line =
        log.substr(begin, std::min<std::size_t>(log.find('\n', begin) - begin, 160));
    return line.empty() ? "" : ": " + line;
}

/// Leaves `output` in `folder`.
void run_compiler(Words command, const std::string& source, const std::string& folder,
                  const std::string& output, Budget& budget) {
    const std::string input = folder + "/rules.cpp";
    const std::string log_path = folder + "/log";
    create_file(input, source);
    const Descriptor log(open(log_path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    if (log.number() < 0) throw BadInput("cannot write " + log_path);
    command.insert(command.end(), {input, "-o", output, "-lgcc"});
    Child compiler({command, {{2, log.number()}}, {"TMPDIR=" + folder}});
    while (true) {
        if (const auto exit = compiler.wait_for(std::chrono::milliseconds(10))) {
            if (exit->succeeded()) return;
            throw NativeGaveUp(command.front() + " failed" + first_error(read_file(log_path)));
        }
        budget.check();
    }
}

std::unique_ptr<Library> open_library(const std::optional<std::string>& path) {
    void* const handle = path ? dlopen(path->c_str(), RTLD_NOW | RTLD_LOCAL) : nullptr;
    return handle != nullptr ? std::make_unique<Library>(handle) : nullptr;
}

}  // namespace

std::unique_ptr<Library> Library::load(const std::string& source, Compiling compiling,
                                       Budget& budget) {
    Words command = find_compiler();
    for (std::string& flag : compiler_flags()) command.push_back(std::move(flag));
    std::string key = file_fingerprint(command.front());
    for (const std::string& word : command) key += " " + word;
    key += "\n" + source;
    if (recall(key)) {
        if (auto library = open_library(entry_path(key))) return library;
    }
    if (compiling == Compiling::cached_only) return nullptr;
    try {
        const TemporaryFolder folder;
        const std::string output = folder.path() + "/rules.so";
        run_compiler(command, source, folder.path(), output, budget);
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

Library::~Library() { dlclose(handle_); }

void* Library::symbol(const char* name) const {
    void* const address = dlsym(handle_, name);
    if (address == nullptr) throw NativeGaveUp(std::string("the compiled rules lack ") + name);
    return address;
}

}  // namespace grundy::app
