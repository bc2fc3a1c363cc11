#include "analysis/sweep_lane.hpp"

#include <algorithm>

#include "analysis/by_search.hpp"
#include "analysis/solve.hpp"

namespace grundy::app {
namespace {

void fill_from(Cell& cell, Solution solution) {
    cell.outcome = solution.outcome;
    cell.grundy = solution.grundy;
    cell.score = solution.score;
    if (solution.remoteness.is_small_integer()) cell.remoteness = solution.remoteness.integer();
    cell.solution = std::make_unique<Solution>(std::move(solution));
}

}  // namespace

SweepLane::SweepLane(Worker* worker, Budget& budget, const Ranges& ranges, Settings settings,
                     CellDetail detail)
    : own_worker_(worker != nullptr ? nullptr : std::make_unique<Worker>(budget)),
      worker_(worker != nullptr ? *worker : *own_worker_),
      ranges_(ranges),
      settings_(std::move(settings)),
      detail_(detail),
      asks_solve_(settings_.method == Method::law ||
                  (settings_.method == Method::automatic && !ranges.file.heap_code &&
                   has_huge_integer(ranges.first))) {
    const std::vector<std::string>& arguments = ranges.file.position_names;
    for (std::size_t i = 0; i < ranges.names.size(); ++i) {
        const auto found = std::ranges::find(arguments, ranges.names[i]);
        if (found != arguments.end()) places_.emplace_back(found - arguments.begin(), i);
    }
}

bool SweepLane::fill(Cell& cell, std::size_t group_number) {
    Group& group = groups_[group_number];
    if (!place(group, cell)) return false;
    cell.remoteness.reset();
    if (asks_solve_) {
        Worker worker(worker_.budget());
        fill_from(cell,
                  solve(worker, {{{ranges_.file, ranges_.arguments(cell.point)}}, settings_}));
        worker_.budget().resume();
        return true;
    }
    const bool sums = ranges_.file.splits || group.situation.parts.size() != 1;
    if (!group.rater || group.rater->match().traits.sums != sums) make_rater(group);
    if (detail_ == CellDetail::solutions) {
        fill_from(cell, solve_situation(*group.rater, group.situation));
        return true;
    }
    Rating rating = group.rater->rate(group.situation);
    cell.outcome = rating.outcome;
    cell.grundy = rating.grundy && !settings_.outcome_only ? Value(*rating.grundy) : Value();
    cell.score = std::move(rating.score);
    if (!settings_.outcome_only) cell.remoteness = rating.remoteness;
    return true;
}

bool SweepLane::place(Group& group, const Cell& cell) {
    if (group.game && ranges_.plain) {
        Value& position = group.situation.parts[0].position;
        for (const auto& [argument, axis] : places_) position.replace(argument, cell.point[axis]);
        return true;
    }
    const Value arguments = ranges_.arguments(cell.point);
    if (!group.game || ranges_.file.start_sets_state) {
        group.rater.reset();
        group.game = std::make_unique<Game>(worker_, ranges_.file, arguments, settings_.misere);
    }
    const Value parts = worker_.call("rules.sweep:valid_start", {group.game->handle(), arguments});
    if (parts.is_none()) return false;
    group.situation = {{}, settings_.first};
    for (const Value& position : parts.items()) group.situation.parts.push_back({0, position});
    return true;
}

void SweepLane::make_rater(Group& group) {
    group.rater.emplace(Match({group.game.get()}, settings_, group.situation.parts.size() != 1));
    if (!ranges_.plain) return;
    Situation largest = group.situation;
    for (const auto& [argument, axis] : places_) {
        largest.parts[0].position.replace(argument, ranges_.last.at(ranges_.names[axis]));
    }
    group.rater->expect(std::move(largest));
}

}  // namespace grundy::app
