#include "contest/fuzz_loop.hpp"

#include <algorithm>

#include "contest/shrinking.hpp"

namespace grundy::app {
namespace {

constexpr std::int64_t default_batched_tests = 30'000;
constexpr std::int64_t default_single_tests = 4000;
constexpr std::int64_t tests_before_the_limits = 1800;  // which need not wait for a law
constexpr std::int64_t work_before_the_limits = 400'000;
constexpr std::int64_t tests_at_the_limits = 60;
constexpr std::int64_t cheap_tests_at_the_limits = 300;  // where overflows show
constexpr std::int64_t max_items_at_the_limits = 700'000;

Generator<SolvedTest> within_work(const Problem& problem, Generator<SolvedTest> tests,
                                  std::int64_t max_work) {
    for (const std::int64_t end = problem.work() + max_work; problem.work() < end;) {
        std::optional<SolvedTest> test = tests.next();
        if (!test) co_return;
        co_yield std::move(*test);
    }
}

}  // namespace

FuzzLoop::FuzzLoop(const Trial& trial, std::uint64_t seed, std::optional<std::int64_t> max_batch)
    : trial_(trial),
      selection_(trial.problem, seed),
      max_batch_(std::min(max_batch.value_or(default_batch), trial.problem.counts().max)) {}

std::optional<Failure> FuzzLoop::run(std::optional<std::int64_t> max_tests, double seconds) {
    run_stages(max_tests.value_or(max_batch_ > 1 ? default_batched_tests : default_single_tests),
               std::min(seconds, trial_.context.seconds_left() / 2));
    if (!failure_) return std::nullopt;
    return shrink_failure(trial_, *failure_);
}

void FuzzLoop::run_stages(std::int64_t max_tests, double seconds) {
    const auto left = [&] { return max_tests - counts_.total(); };
    run_stage(counts_.small, selection_.small(max_tests / 3 + 1, max_tests), max_tests,
              seconds * 0.3);
    if (selection_.is_complete()) return;
    run_stage(counts_.random,
              within_work(trial_.problem, selection_.random(), work_before_the_limits),
              std::min(left() - (left() - 1) / 3 - 1, tests_before_the_limits), seconds * 0.3);
    run_stage(counts_.largest, at_the_limits(), std::min(left(), tests_at_the_limits),
              seconds * 0.1);
    if (trial_.problem.has_formula()) {
        if (!trial_.problem.space().has_lists()) {
            run_stage(counts_.largest, selection_.largest(),
                      std::min(left() / 2, cheap_tests_at_the_limits), seconds * 0.05);
        }
        run_stage(counts_.largest, selection_.random(true), left() / 2, seconds * 0.15);
    }
    run_stage(counts_.random, selection_.random(), left(), seconds * 0.2);
}

Generator<SolvedTest> FuzzLoop::at_the_limits() {
    Generator<SolvedTest> largest = selection_.largest();
    Generator<SolvedTest> corners = selection_.corners();
    std::optional<SolvedTest> test = largest.next();
    for (std::int64_t items = 0; items <= max_items_at_the_limits; test.reset()) {
        if (!test) test = corners.next();
        if (!test) test = largest.next();
        if (!test) co_return;
        items += weight(test->values);
        co_yield std::move(*test);
    }
}

/// The clock starts with the first test, which may have had to wait for a law.
void FuzzLoop::run_stage(std::int64_t& count, Generator<SolvedTest> tests, std::int64_t max_tests,
                         double seconds) {
    SolvedTests waiting;
    std::optional<Budget::Clock::time_point> began;
    for (; max_tests > 0 && !failure_; --max_tests) {
        std::optional<SolvedTest> test = tests.next();
        if (!test) break;
        waiting.push_back(std::move(*test));
        const auto now = Budget::Clock::now();
        if (!began) began = now;
        if (std::chrono::duration<double>(now - *began).count() > seconds) break;
        if (std::ssize(waiting) >= batch_) {
            run_tests(count, std::exchange(waiting, {}));
            batch_ = std::min(batch_ * 8, max_batch_);
        }
    }
    run_tests(count, std::move(waiting));
}

void FuzzLoop::run_tests(std::int64_t& count, SolvedTests tests) {
    const Problem& problem = trial_.problem;
    for (SolvedTests& batch : problem.batches(std::move(tests), max_batch_)) {
        failure_ = trial_.run(batch);
        if (failure_ && failure_->kind == Failure::Kind::timeout && batch.size() > 1 &&
            !problem.counts().is_stated) {
            // Nothing says that a judge would put so many tests into one input.
            batch_ = max_batch_ = std::max<std::int64_t>(std::ssize(batch) / 10, 1);
            run_tests(count, std::move(batch));
        } else {
            const std::size_t last = batch.size() - 1;
            count +=
                static_cast<std::int64_t>(failure_ ? failure_->wrong_test.value_or(last) : last);
            ++count;
        }
        if (failure_) return;
    }
}

}  // namespace grundy::app
