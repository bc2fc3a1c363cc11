#include "law/structure/passes.hpp"

#include "law/guess/enumerator.hpp"
#include "term/evaluation.hpp"
#include "term/rewriting.hpp"

namespace grundy::app::structure {
namespace {

constexpr std::size_t max_passed_views = 8;
constexpr std::int64_t largest_state = std::int64_t{1} << 40;

guess::Features shortest_steps(const Term& state, const Term& x, std::size_t count) {
    guess::Rows grid;
    for (const std::int64_t before : {-5, -1, 0, 1, 2, 3, 4, 7, 12}) {
        for (const std::int64_t item : {-2, 0, 1, 2, 3, 4, 7, 9, 12}) grid.add({before, item}, 0);
    }
    const guess::Table table({state.name(), x.name()}, std::move(grid));
    const guess::Features leaves{{state, 1},
                                 {x, 1},
                                 {as_int(x > state), 2},
                                 {as_int(x <= state), 2},
                                 {as_int(x >= state), 2},
                                 {as_int(eq(x, state)), 2},
                                 {as_int(ne(x, state)), 2},
                                 {as_int(x > 1), 2}};
    using guess::Binary, guess::Unary;
    const guess::Grammar grammar{
        {Unary::next, Unary::previous, Unary::half, Unary::complement, Unary::abs},
        {Binary::add, Binary::subtract, Binary::min, Binary::max},
        {0}};
    guess::Features steps;
    // Comparisons and most operators of one operand would crowd out the longer plain steps.
    for (const bool compares : {false, true}) {
        const guess::Features used(leaves.begin(), compares ? leaves.end() : leaves.begin() + 2);
        guess::Grammar own = grammar;
        if (!compares) own.unary = {Unary::abs};
        guess::TermEnumerator terms(table, used, own, 100'000);
        const std::size_t full = steps.size() + count;
        terms.run([&](guess::TermEnumerator::Id id) {
            guess::Feature step = terms.feature(id);
            const bool is_new = std::ranges::find(steps, step) == steps.end();
            if (is_new && variables(step.term).size() == 2) steps.push_back(std::move(step));
            return steps.size() < full;
        });
    }
    return steps;
}

/// Nothing if the state grows too large.
std::optional<Column> final_states(const View& view, const IntegerFunction& step,
                                   bool from_first_item) {
    Column states(view.rows());
    for (std::size_t row = 0; row < view.rows(); ++row) {
        const Numbers items = view[row];
        std::array<std::int64_t, 2> given{from_first_item ? items[0] : 0, 0};
        for (const std::int64_t item : items.subspan(from_first_item ? 1 : 0)) {
            given[1] = item;
            std::int64_t next = 0;
            if (!step.small(given.data(), next) || std::abs(next) > largest_state) return {};
            given[0] = next;
        }
        states[row] = given[0];
    }
    return states;
}

/// The given lists, sorted or not, and their prefix sums: each in both directions.
std::vector<View> passed_views(const Enumeration& terms) {
    std::vector<View> views;
    for (const View& view : terms.views()) {
        const bool is_plain = view.stage <= View::Stage::ordered && view.cost <= 2;
        const bool has_sums = view.term.is(Op::call) && view.term.name() == "prefix_sums";
        if (view.is_word || !view.is_ordered || views.size() >= max_passed_views) continue;
        if (is_plain) views.push_back(view);
        if (has_sums && view.cost <= 3) {
            const Measure one = constant(1, view.rows());
            views.push_back(reversed(view));
            views.push_back(reversed(sliced(view, &one, nullptr)));
        }
    }
    return views;
}

}  // namespace

Passes one_pass_folds(const Enumeration& terms, std::size_t steps) {
    const Term state = var("state"), x = var("x"), values = var("values");
    const std::vector<View> views = passed_views(terms);
    std::unordered_set<std::size_t> known;
    for (const Measure& measure : terms.measures()) known.insert(hash_of(measure.values));
    Passes passes;
    for (const guess::Feature& step : shortest_steps(state, x, views.empty() ? 1 : steps)) {
        const IntegerFunction next(step.term, {state.name(), x.name()});
        for (const bool from_first_item : {false, true}) {
            const std::string name = "pass_" + std::to_string(passes.helpers.size());
            const Term items = from_first_item ? slice_of(values, 1, none()) : values;
            passes.helpers.push_back(
                {name,
                 {values.name()},
                 {assign(state, from_first_item ? item_at(values, 0) : 0),
                  for_(x, items, {assign(state, step.term)}), return_(state)}});
            for (const View& view : views) {
                if (from_first_item && view.min_length() == 0) continue;
                std::optional<Column> states = final_states(view, next, from_first_item);
                if (!states || !known.insert(hash_of(*states)).second) continue;
                passes.measures.push_back({call_of(name, {view.term}),
                                           view.cost + step.cost + (from_first_item ? 2 : 1),
                                           std::move(*states)});
            }
        }
    }
    std::ranges::stable_sort(passes.measures, {}, &Measure::cost);
    return passes;
}

guess::Formula with_passes(guess::Formula formula, const Module& passes) {
    formula.helpers = passes;
    Module used = formula.as_module("claim", {});
    for (std::size_t i = 0; i + 1 < used.size(); ++i) {
        const std::string name = used[i].name;
        used = renamed(std::move(used), name, "one_pass" + (i > 0 ? std::to_string(i + 1) : ""));
    }
    formula.body = used.back().body;
    used.pop_back();
    formula.helpers = std::move(used);
    return formula;
}

}  // namespace grundy::app::structure
