#include "contest/emit/branch_tests.hpp"

#include <algorithm>
#include <set>

#include "rules/contest_client.hpp"

namespace grundy::app {
namespace {

constexpr std::int64_t max_seed_items = 40;
constexpr std::int64_t max_notable_length = 300;
constexpr std::size_t max_branch_tests = 120;

}  // namespace

std::vector<Case> branch_tests(RulesProblem& problem, const std::vector<Case>& seeds) {
    if (problem.statement().file.cpp) return {};  // its submission is the rules themselves
    Worker& worker = problem.context().worker;
    std::vector<Case> light = seeds;
    std::erase_if(light, [](const Case& seed) { return weight(seed) > max_seed_items; });
    std::vector<Case> found;
    const Value across = python::tests_across_branches(worker, problem.statement().rows(light));
    for (const Value& row : across.items()) {
        if (found.size() == max_branch_tests) break;
        std::optional<Case> test = problem.test_of_row(row);
        if (test && problem.space().admits(*test) && problem.is_valid(*test)) {
            found.push_back(std::move(*test));
        }
    }
    std::vector<Integer> numbers;
    const Value notable = python::notable_numbers(worker);
    for (const Value& number : notable.items()) numbers.push_back(Integer::of(number));
    for (Case& test : tests_near_numbers(problem, seeds, numbers)) found.push_back(std::move(test));
    found = distinct(std::move(found));
    sort_by_size(found);
    return found;
}

std::vector<Case> tests_near_numbers(RulesProblem& problem, const std::vector<Case>& seeds,
                                     const std::vector<Integer>& numbers) {
    const TestSpace& space = problem.space();
    const std::vector<Case> corners = space.corners_of_numbers();
    std::set<Integer> values;
    for (const Integer& number : numbers) values.insert({number - 1, number, number + 1});
    std::vector<std::pair<Slot, Integer>> changes;
    for (const Slot slot : space.numbers()) {
        if (std::ranges::count(problem.statement().sampled, slot) > 0) continue;
        for (const Integer& value : values) {
            const auto allows = [&](const Case& corner) {
                return space.range(slot).ends(corner).contains(value);
            };
            const bool is_short = value >= 0 && value <= max_notable_length;
            if ((is_short || !space.is_length(slot)) && std::ranges::any_of(corners, allows)) {
                changes.emplace_back(slot, value);
            }
        }
    }
    Random random(0);
    std::vector<Case> found;
    while (!changes.empty() && found.size() < max_branch_tests / 2) {
        std::swap(changes[random.bits() % changes.size()], changes.back());
        const auto [slot, value] = changes.back();
        changes.pop_back();
        std::optional<Case> test = with_value(random.choice(seeds), slot, value);
        if (!space.admits(*test) && problem.is_enumerable()) {
            test = space.build(space.picker(random, {8, 2}),
                               with_value(Case(space.names().size()), slot, value));
        }
        if (test && space.admits(*test) && problem.is_valid(*test))
            found.push_back(std::move(*test));
    }
    return found;
}

}  // namespace grundy::app
