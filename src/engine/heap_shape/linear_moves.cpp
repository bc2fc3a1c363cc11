#include "engine/heap_shape/linear_moves.hpp"

#include <algorithm>

namespace grundy::app::recognition {
namespace {

constexpr std::int64_t max_part_nodes = 40;
constexpr std::int64_t max_take = 1'000'000'000'000'000'000;

// No name in the rules can clash with these. In a cell, x and y are any numbers from 0 on.
constexpr const char* t_name = "#take";
constexpr const char* a_name = "#a";
constexpr const char* b_name = "#b";
constexpr const char* x_name = "#x";
constexpr const char* y_name = "#y";

LinearForm form_of_name(const std::string& name) { return {{{name, 1}}, 0}; }

/// The pairs a and b of a cell.
std::vector<std::pair<LinearForm, LinearForm>> heaps_left(Leaving left) {
    const LinearForm nothing;
    const LinearForm some = linear_form(var(x_name) + 1);
    const LinearForm more = linear_form(var(x_name) + var(y_name) + 2);
    switch (left) {
        case Leaving::none: return {{nothing, nothing}};
        case Leaving::one: return {{some, nothing}, {nothing, some}};
        case Leaving::equal: return {{some, some}};
        default: return {{some, more}, {more, some}};
    }
}

void replace_in(Region& region, const std::string& name, const LinearForm& value) {
    for (LinearForm& form : region) form = replaced(form, name, value);
}

/// `region` where each of `zeros` is 0, with the `names` eliminated exactly.
Region eliminated(Region region, Region zeros, const std::vector<std::string>& names) {
    std::vector<std::string> unsolved;
    for (const std::string& name : names) {
        const auto zero = std::ranges::find_if(
            zeros, [&](const LinearForm& form) { return abs(coefficient_of(form, name)) == 1; });
        if (zero == zeros.end()) {
            unsolved.push_back(name);
            continue;
        }
        const LinearForm value =
            plus_multiple(form_of_name(name), -coefficient_of(*zero, name), *zero);
        zeros.erase(zero);
        replace_in(zeros, name, value);
        replace_in(region, name, value);
    }
    region = intersection(std::move(region), zeros);
    for (const LinearForm& form : zeros) region.push_back(plus_multiple({}, -1, form));
    for (const std::string& name : unsolved) {
        for (const LinearForm& form : region) {
            if (abs(coefficient_of(form, name)) > 1) {
                throw Unsupported("the heaps left do not determine " + name);
            }
        }
        region = shadow(region, name);
    }
    return region;
}

/// `names` are the loop variables and then the heap. There are two parts.
void add_moves(const std::vector<std::string>& names, const Term& condition, const Terms& parts,
               std::vector<Region>& found) {
    if (const std::optional<Choice> choice = first_choice(parts)) {
        for (const bool holds : {true, false}) {
            add_moves(names, and_(condition, holds ? choice->test : not_(choice->test)),
                      {choice->made_in(parts[0], holds), choice->made_in(parts[1], holds)}, found);
        }
        return;
    }
    const Term heap = var(names.back());
    const Term a = var(a_name);
    const Term b = var(b_name);
    const Region zeros{linear_form(parts[0] - a), linear_form(parts[1] - b),
                       linear_form(heap - var(t_name) - a - b)};
    for (const Region& region : regions_of(condition)) {
        Region moves = eliminated(intersection(region, {linear_form(heap)}), zeros, names);
        for (const Term& part : {a, b}) {
            if (!is_empty(intersection(moves, {linear_form(-part - 1)}))) {
                throw Unsupported("a move may leave a negative heap");
            }
        }
        found.push_back(std::move(moves));
    }
}

}  // namespace

std::vector<Region> move_regions(const std::string& heap, const Scope& scope, const Terms& parts) {
    std::int64_t nodes = 0;
    for (const Term& part : parts) nodes += part.size();
    if (nodes > max_part_nodes) throw Unsupported("a part is too long");
    std::vector<std::string> names;
    names.reserve(scope.loops.size() + 1);
    for (const Loop& loop : scope.loops) names.push_back(loop.name);
    names.push_back(heap);
    Terms both = parts;
    both.resize(2);
    std::vector<Region> found;
    add_moves(names, scope.condition(), both, found);
    return found;
}

TakeSet takes_leaving(Leaving left, const std::vector<Region>& moves, Budget& budget) {
    const Region quadrant{form_of_name(x_name), form_of_name(y_name)};
    const auto pairs = heaps_left(left);
    std::vector<Region> cell;
    for (const Region& move : moves) {
        for (const auto& [a, b] : pairs) {
            Region region = move;
            replace_in(region, a_name, a);
            replace_in(region, b_name, b);
            cell.push_back(intersection(std::move(region), quadrant));
        }
    }
    std::vector<TakeRun> runs;
    for (const Region& region : cell) {
        budget.check();
        const Region on_take = shadow(shadow(region, x_name), y_name);
        std::optional<Box> box = bounding_box(on_take);
        if (!box) continue;
        const auto [first, last] = Bounds((*box)[t_name]);
        if (!first || *first < (left == Leaving::none || left == Leaving::one ? 1 : 0)) {
            throw Unsupported("a move need not make the heap smaller");
        }
        for (const char* name : {x_name, y_name}) (*box)[name] = {Integer(0), std::nullopt};
        const bool is_whole = std::ranges::all_of(region, [&](const LinearForm& form) {
            const std::optional<Integer> deficit = largest_on(plus_multiple({}, -1, form), *box);
            return deficit && *deficit <= 0;
        });
        if (!is_whole && !is_covered(intersection(on_take, quadrant), cell)) {
            throw Unsupported("whether a move is allowed depends on more than what it takes");
        }
        runs.push_back({as_take(*first), last ? as_take(*last) : TakeRun::endless});
    }
    return TakeSet::from_runs(std::move(runs));
}

Heap as_take(const Integer& amount) {
    if (amount > max_take) throw Unsupported("a move takes more than 10^18");
    return static_cast<Heap>(amount.clamped());
}

}  // namespace grundy::app::recognition
