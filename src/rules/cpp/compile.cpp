#include "rules/cpp/compile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iomanip>
#include <optional>
#include <sstream>

#include "base/cache.hpp"
#include "base/compiler.hpp"
#include "base/compiling.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/marshal.hpp"
#include "rules/cpp/diagnostics.hpp"

namespace grundy::app {
namespace {

namespace fs = std::filesystem;

/// The checks end in include/grundy/rules/detail/traps.hpp. Each library keeps all its symbols to
/// itself, so that copies share no data and can be unloaded.
constexpr const char* compile_flags =
    "-std=c++20 -O2 -w -Wno-narrowing -pipe -fPIC -fvisibility=hidden -fno-semantic-interposition "
    "-fno-finite-loops -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all "
    "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift-exponent,bounds,return "
    "-include grundy/rules/detail/traps.hpp";
constexpr const char* link_flags =
    "-shared -Wl,--no-undefined,--wrap=exit,--wrap=quick_exit "
    "-Wl,--wrap=_ZSt21__glibcxx_assert_failPKciS0_S0_";
constexpr const char* exported_symbols = "{ global: grundy_run; local: *; };";

/// The headers in a rule for `make`, which names the object and the source first.
std::vector<std::string> headers_in(const std::string& rule) {
    std::vector<std::string> words(1);
    for (std::size_t i = 0; i < rule.size(); ++i) {
        const std::string_view pair = std::string_view(rule).substr(i, 2);
        if (pair == "\\ " || pair == "\\#" || pair == "$$") {
            words.back() += rule[++i];
        } else if (pair != "\\\n" && rule[i] != ' ' && rule[i] != '\n') {
            words.back() += rule[i];
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    return {words.begin() + 2, words.end() - 1};
}

/// The system's headers are many, and are known by their size and time.
bool is_of_the_system(const std::string& header) {
    return header.starts_with("/usr/include/") || header.starts_with("/usr/lib/") ||
           header.starts_with("/usr/bin/../");
}

std::string state_of(const std::string& header) {
    return is_of_the_system(header) ? file_fingerprint(header) : read_file(header);
}

/// An entry is the library, and then pairs of a header and its state.
CompiledFile file_in(const Value& entry) {
    CompiledFile file{entry.at(0).text(), {}};
    for (const Value& header : entry.at(1).items()) {
        const std::string& path = header.at(0).text();
        if (!is_of_the_system(path) && !path.starts_with(install_prefix() + "/include/grundy/")) {
            file.headers.push_back(header.at(1).text());
        }
    }
    return file;
}

bool is_current(const Value& entry) {
    try {
        return std::ranges::all_of(entry.at(1).items(), [](const Value& header) {
            return state_of(header.at(0).text()) == header.at(1).text();
        });
    } catch (const BadInput&) {
        return false;  // a header has gone
    }
}

/// Sets `settled` unless a header was saved while the compiler ran.
Value compile_entry(const std::string& path, const std::string& source, CommandWords compile,
                    Budget& budget, bool& settled) {
    const TemporaryFolder folder;
    const auto inside = [&](const char* name) { return folder.path() + "/" + name; };
    std::ostringstream text;
    text << "#line 1 " << std::quoted(path) << '\n' << source << '\n';
    create_file(inside("rules.cpp"), text.str());
    create_file(inside("symbols"), exported_symbols);
    const auto began = fs::last_write_time(inside("symbols"));

    compile.insert(compile.end(), {"-MD", "-MT", "object", "-MF", inside("headers"), "-c",
                                   inside("rules.cpp"), "-o", inside("rules.o")});
    CommandWords link = compiler_command(link_flags);
    link.insert(link.end(), {"-Xlinker", "--version-script=" + inside("symbols"), inside("rules.o"),
                             "-o", inside("rules.so")});
    for (const CommandWords& command : {compile, link}) {
        if (const auto log = run_compiler(command, folder.path(), budget)) {
            throw BadInput(path + " does not compile:" +
                           messages_for_author(*log, path, install_prefix() + "/include/grundy/"));
        }
    }

    Value headers = Value::list();
    for (const std::string& header : headers_in(read_file(inside("headers")))) {
        headers.push_back(Value::tuple({Value::bytes(header), Value::bytes(state_of(header))}));
        const auto saved = fs::last_write_time(header);
        settled &= saved <= began || saved > fs::file_time_type::clock::now();
    }
    return Value::tuple({Value::bytes(read_file(inside("rules.so"))), headers});
}

}  // namespace

CompiledFile compile_cpp_rules(const std::string& path, const std::string& source, Budget& budget) {
    CommandWords compile;
    try {
        compile = compiler_command(compile_flags);
    } catch (const NativeGaveUp& reason) {
        throw BadInput(fmt::format("{} needs compiling, but {}", path, reason.what()));
    }
    const std::string folder = fs::path(path).parent_path();
    compile.insert(compile.end(),
                   {"-I", install_prefix() + "/include", "-iquote", folder.empty() ? "." : folder});

    std::string key = command_fingerprint(compile) + link_flags;
    for (const char* name : {"CPATH", "CPLUS_INCLUDE_PATH"}) {
        const char* const value = std::getenv(name);
        key += fmt::format("\n{}={}", name, value != nullptr ? value : "");
    }
    key += fmt::format("\n{}\n{}", path, source);
    if (const auto bytes = recall(key)) {
        if (const Value entry = unmarshal(*bytes); is_current(entry)) return file_in(entry);
    }
    bool settled = true;
    const Value entry = compile_entry(path, source, std::move(compile), budget, settled);
    std::string bytes;
    marshal(entry, bytes);
    if (settled) remember(key, bytes);
    return file_in(entry);
}

}  // namespace grundy::app
