#include "contest/shrinking.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <unordered_set>

#include "domain/neighbours.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t max_shrinking_runs = 1000;
constexpr int max_shrinking_timeouts = 10;
constexpr std::size_t max_shrunk_tests = 8;
/// CPU time is the budget, so that a busy machine finds the same input. The clock is only a stop.
constexpr std::int64_t max_shrinking_cpu_seconds = 15;
constexpr double max_shrinking_seconds = 60;

struct ShrinkingEnded {};

/// Ours, and that of the programs which have ended.
std::int64_t cpu_seconds_so_far() {
    std::int64_t microseconds = 0;
    for (const auto whose : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage{};
        getrusage(whose, &usage);
        for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
            microseconds += time.tv_sec * 1'000'000 + time.tv_usec;
        }
    }
    return microseconds / 1'000'000;
}

class Shrinker {
public:
    Shrinker(const Trial& trial, Failure failure)
        : trial_(trial),
          best_(std::move(failure)),
          seconds_(std::min(max_shrinking_seconds, trial.context.seconds_left() / 2)) {}

    /// Nothing if no smaller input fails.
    std::optional<Failure> shrink() {
        try {
            drop_tests();
            while (trial_.problem.is_enumerable() && simplify_a_test()) {
            }
        } catch (const ShrinkingEnded&) {
        }
        if (!has_shrunk_) return std::nullopt;
        // A time-out was shrunk under a shorter limit.
        return best_.kind == Failure::Kind::timeout ? trial_.run(best_.tests) : best_;
    }

private:
    void check_time() const {
        if (std::chrono::duration<double>(Budget::Clock::now() - began_).count() > seconds_ ||
            cpu_seconds_so_far() > cpu_seconds_at_the_end_) {
            throw ShrinkingEnded();
        }
    }

    bool fails(const SolvedTests& tests) {
        std::size_t hash = 0;
        for (const SolvedTest& test : tests) hash = 31 * hash + CaseHash()(test.values);
        if (!tried_.insert(hash).second) return false;
        check_time();
        if (tried_.size() > max_shrinking_runs || timeouts_ > max_shrinking_timeouts) {
            throw ShrinkingEnded();
        }
        std::optional<Failure> failure =
            trial_.run(tests, best_.kind == Failure::Kind::timeout ? 1.0 / 3 : 1);
        if (failure && failure->kind == Failure::Kind::timeout) ++timeouts_;
        if (!failure || failure->kind != best_.kind) return false;
        best_ = std::move(*failure);
        has_shrunk_ = true;
        return true;
    }

    /// A failure may need several tests, as when a program does not reset its tables.
    void drop_tests() {
        SolvedTests tests = best_.tests;
        const std::optional<std::size_t> wrong = best_.wrong_test;
        if (tests.size() == 1 || fails({tests[wrong.value_or(0)]})) return;
        if (wrong) {
            tests.resize(*wrong + 1);
            fails(tests);
        }
        for (std::int64_t chunk = std::ssize(best_.tests) / 2; chunk > 0;) {
            chunk = drop_a_chunk(chunk) ? std::min(chunk, std::ssize(best_.tests) / 2) : chunk / 2;
        }
    }

    bool drop_a_chunk(std::int64_t chunk) {
        const std::int64_t size = std::ssize(best_.tests);
        for (std::int64_t at = (size - 1) / chunk * chunk; at >= 0; at -= chunk) {
            SolvedTests fewer = best_.tests;
            fewer.erase(fewer.begin() + at, fewer.begin() + std::min(at + chunk, size));
            if (fails(fewer)) return true;
        }
        return false;
    }

    bool simplify_a_test() {
        Problem& problem = trial_.problem;
        for (std::size_t i = 0; i < std::min(best_.tests.size(), max_shrunk_tests); ++i) {
            SolvedTests tests = best_.tests;
            const Case old = tests[i].values;
            for (Case& simpler : simpler_tests(problem.space(), old)) {
                check_time();
                const auto changes = [&](Slot slot) { return simpler[slot] != old[slot]; };
                if (tests.size() > 1 &&
                    std::ranges::any_of(problem.space().format().shared, changes)) {
                    continue;
                }
                std::optional<SolvedTest> test = problem.solved(std::move(simpler));
                if (!test) continue;
                tests[i] = std::move(*test);
                if (fails(tests)) return true;
            }
        }
        return false;
    }

    const Trial& trial_;
    Failure best_;
    double seconds_;
    Budget::Clock::time_point began_ = Budget::Clock::now();
    std::int64_t cpu_seconds_at_the_end_ = cpu_seconds_so_far() + max_shrinking_cpu_seconds;
    std::unordered_set<std::size_t> tried_;
    int timeouts_ = 0;
    bool has_shrunk_ = false;
};

}  // namespace

Failure shrink_failure(const Trial& trial, const Failure& failure) {
    return Shrinker(trial, failure).shrink().value_or(failure);
}

}  // namespace grundy::app
