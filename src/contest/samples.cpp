#include "contest/samples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"

namespace grundy::app {
namespace {

std::vector<std::pair<std::string, std::string>> sample_paths(const std::string& folder) {
    std::error_code error;
    const std::vector<std::string> names = names_in_folder(folder, error);
    if (error) throw BadInput("cannot read the folder " + folder + ": " + error.message());
    const auto path_of = [&](const std::string& name) {
        return (std::filesystem::path(folder) / name).string();
    };
    std::vector<std::pair<std::string, std::string>> pairs;
    for (const std::string& name : names) {
        if (name.starts_with('.') || !(name.ends_with(".in") || name.starts_with("in"))) continue;
        const std::size_t at = name.ends_with(".in") ? name.size() - 2 : 0;
        const std::string out = std::string(name).replace(at, 2, "out");
        const std::string ans = std::string(name).replace(at, 2, "ans");
        const std::string& partner = std::ranges::binary_search(names, out) ? out : ans;
        if (!std::ranges::binary_search(names, partner)) {
            throw BadInput(fmt::format("{} has no {} beside it", path_of(name), out));
        }
        pairs.emplace_back(path_of(name), path_of(partner));
    }
    if (pairs.empty())
        throw BadInput(folder + " holds no samples; name them such as 1.in and 1.out");
    return pairs;
}

/// Nothing if one is too large.
std::optional<SolvedTests> solve_sample(RulesProblem& problem, const std::string& input,
                                        const std::string& path) {
    const TestSpace& space = problem.space();
    SolvedTests tests;
    for (Case& test : space.format().read(input, path, space.names(), problem.statement().shapes,
                                          space.fixed())) {
        space.format().add_lengths(test);
        std::optional<std::string> answer = problem.answer_at_length(test);
        if (!answer) return std::nullopt;
        tests.push_back({std::move(test), std::move(*answer)});
    }
    return tests;
}

}  // namespace

std::vector<std::string> names_in_folder(const std::string& folder, std::error_code& error) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        names.push_back(entry.path().filename());
    }
    std::ranges::sort(names);
    return names;
}

Samples check_samples(RulesProblem& problem, const std::string& folder) {
    Samples samples;
    for (const auto& [input_path, output_path] : sample_paths(folder)) {
        Failure failure;
        failure.input = read_text(input_path);
        failure.expected = read_text(output_path);
        std::optional<SolvedTests> tests = solve_sample(problem, failure.input, input_path);
        if (!tests) {
            problem.context().settings.note(input_path + " is too large to check");
            continue;
        }
        for (const SolvedTest& test : *tests) failure.got += test.answer + "\n";
        const auto mismatch = problem.check(failure.input, failure.got, failure.expected, false);
        if (!mismatch) {
            samples.files.push_back(std::move(*tests));
            continue;
        }
        failure.name = "the rules disagree with " + output_path;
        if (!tests->empty()) failure.wrong_test = std::min(mismatch->index, tests->size() - 1);
        if (tests->size() > 1) failure.name += fmt::format(" on test {}", *failure.wrong_test + 1);
        failure.tests = std::move(*tests);
        samples.failure = std::move(failure);
        break;
    }
    return samples;
}

}  // namespace grundy::app
