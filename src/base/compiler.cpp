#include "base/compiler.hpp"

#include <fcntl.h>

#include <cstdlib>
#include <sstream>

#include "base/cache.hpp"
#include "base/child.hpp"
#include "base/compiling.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"

namespace grundy::app {
namespace {

CommandWords words_of(const std::string& text) {
    CommandWords words;
    std::istringstream stream(text);
    for (std::string word; stream >> word;) words.push_back(word);
    return words;
}

}  // namespace

CommandWords find_compiler() {
    const char* const chosen = std::getenv("CXX");
    CommandWords command = words_of(chosen != nullptr ? chosen : "");
    for (const std::string& name :
         command.empty() ? CommandWords{"c++", "g++", "clang++"} : CommandWords{command.front()}) {
        if (const auto path = find_program(name)) {
            command.resize(std::max<std::size_t>(command.size(), 1));
            command.front() = *path;
            return command;
        }
    }
    throw NativeGaveUp(command.empty() ? "there is no C++ compiler (c++, g++ or clang++) on PATH"
                                       : "CXX names " + command.front() + ", which is not found");
}

CommandWords compiler_command(const std::string& flags) {
    CommandWords command = find_compiler();
    for (std::string& flag : words_of(flags)) command.push_back(std::move(flag));
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        command.insert(command.end(), {"-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"});
    }
#endif
    return command;
}

std::string command_fingerprint(const CommandWords& command) {
    std::string text = file_fingerprint(command.front());
    for (const std::string& word : command) text += " " + word;
    return text;
}

std::optional<std::string> run_compiler(const CommandWords& command, const std::string& folder,
                                        Budget& budget) {
    const std::string log_path = folder + "/log";
    const Descriptor log(open(log_path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
    if (log.number() < 0) throw BadInput("cannot write " + log_path);
    Child compiler({command, {{2, log.number()}}, {"TMPDIR=" + folder}});
    while (true) {
        if (const auto exit = compiler.wait_for(std::chrono::milliseconds(10))) {
            return exit->succeeded() ? std::nullopt : std::optional(read_file(log_path));
        }
        budget.check();
    }
}

}  // namespace grundy::app
