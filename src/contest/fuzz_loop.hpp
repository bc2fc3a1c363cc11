// Runs a program on ever larger tests, until it fails or the tests or the time run out.
#pragma once

#include <optional>

#include "contest/test_selection.hpp"
#include "contest/trial.hpp"

namespace grundy::app {

inline constexpr double default_fuzz_seconds = 10;

class FuzzLoop {
public:
    /// How many tests of each sort have been run, up to the first that failed.
    struct Counts {
        std::int64_t small = 0, random = 0, largest = 0;

        [[nodiscard]] std::int64_t total() const { return small + random + largest; }
    };

    /// `max_batch` bounds the tests in one input.
    FuzzLoop(const Trial& trial, std::uint64_t seed, std::optional<std::int64_t> max_batch);

    /// The first failure, shrunk. Each sort of test gets a share of `max_tests` and of `seconds`.
    std::optional<Failure> run(std::optional<std::int64_t> max_tests, double seconds);

    [[nodiscard]] const Counts& counts() const { return counts_; }
    [[nodiscard]] const TestSelection& selection() const { return selection_; }

private:
    void run_stages(std::int64_t max_tests, double seconds);
    Generator<SolvedTest> at_the_limits();
    void run_stage(std::int64_t& count, Generator<SolvedTest> tests, std::int64_t max_tests,
                   double seconds);
    void run_tests(std::int64_t& count, SolvedTests tests);

    const Trial& trial_;
    TestSelection selection_;
    Counts counts_;
    std::int64_t max_batch_;
    std::int64_t batch_ = 1;  ///< it grows, so that an early failure is found soon
    std::optional<Failure> failure_;
};

}  // namespace grundy::app
