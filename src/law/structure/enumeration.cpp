#include "law/structure/enumeration.hpp"

namespace grundy::app::structure {
namespace {

constexpr std::size_t max_views = 1500;
constexpr std::size_t tries_for_a_measure = 3;
constexpr std::size_t max_letters = 30;
constexpr std::size_t min_reorderings = 25;
constexpr std::int64_t largest_measure = std::int64_t{1} << 52;

}  // namespace

Enumeration::Enumeration(const std::vector<Span>& spans, guess::Rows rows, const Column& constants)
    : rows_(std::move(rows)), sources_(spans, rows_.points), scalars_(sources_.scalars) {
    for (const std::int64_t number : constants) scalars_.push_back(constant(number, rows_.size()));
    for (std::size_t slot = 0; slot < spans.size(); ++slot) {
        if (spans[slot].is_integer()) continue;
        std::unordered_map<Case, std::int64_t, CaseHash> values;
        std::size_t agreeing = 0;
        bool matters = false;
        for (std::size_t row = 0; row < rows_.size() && !matters; ++row) {
            Case point = rows_.points[row];
            Datum::Items& items = point[slot].own_items();
            std::sort(items.begin(), items.end());
            const auto [entry, is_new] = values.try_emplace(std::move(point), rows_.values[row]);
            matters = entry->second != rows_.values[row];
            agreeing += is_new ? 0 : 1;
        }
        if (!matters && agreeing >= min_reorderings) unordered_[spans[slot].name] = slot;
    }
    mark_unordered();
    records_.assign(sources_.records.begin(), sources_.records.end());
}

Case Enumeration::in_order(Case point) const {
    for (const auto& entry : unordered_) {
        Datum::Items& items = point[entry.second].own_items();
        std::sort(items.begin(), items.end());
    }
    return point;
}

void Enumeration::mark_unordered() {
    const auto is_unordered = [&](const Term& term) {
        return term.is(Op::variable) && unordered_.contains(term.name());
    };
    for (View& view : sources_.views) view.is_ordered = view.is_ordered && !is_unordered(view.term);
    for (Records& records : sources_.records) {
        for (View& column : records.columns) column.is_ordered = !is_unordered(records.sequence);
    }
}

void Enumeration::grow(int max_cost, std::size_t max_measures) {
    const auto is_full = [&] {
        return measures_.size() >= max_measures || tries_ >= tries_for_a_measure * max_measures;
    };
    while (cost_ < max_cost && !is_full()) {
        ++cost_;
        for (const Measures* given : {&sources_.scalars, &sources_.measures}) {
            for (const Measure& measure : *given) {
                if (measure.cost == cost_) add(measure);
            }
        }
        for (const View& view : sources_.views) {
            if (view.cost == cost_) add(view, Stage::given);
        }
        // The folds of the latest views are the plainest, so they come first.
        for (std::size_t i = views_.size(); i > 0 && !is_full(); --i) {
            if (views_[i - 1].cost + 1 < cost_) fold(views_[i - 1], cost_ - views_[i - 1].cost);
        }
        const std::size_t known_views = views_.size(), known_records = records_.size();
        for (std::size_t i = 0; i < known_records; ++i)
            derive_from(records_[i], cost_ - records_[i].cost);
        for (std::size_t i = 0; i < known_views && views_.size() < max_views; ++i) {
            derive_views(views_[i], cost_ - views_[i].cost);
        }
        // Those of the next cost are the cheapest to make, and are worth having even when full.
        for (const View& view : views_) {
            if (view.cost == cost_ && measures_.size() < 2 * max_measures) fold(view, 1);
        }
    }
    std::ranges::stable_sort(measures_, {}, &Measure::cost);
}

void Enumeration::add(std::optional<View> view, Stage stage) {
    if (!view || view->lists->items.empty()) return;
    std::size_t hash = hash_of(view->lists->items);
    for (const std::uint32_t start : view->lists->starts) hash = hash * 31 + start;
    if (!view_hashes_.insert(hash + (view->is_ordered ? 1 : 0)).second) return;
    view->cost = cost_;
    view->stage = stage;
    views_.push_back(std::move(*view));
}

void Enumeration::add(std::optional<Measure> measure) {
    ++tries_;
    if (!measure) return;
    const auto [least, most] = std::ranges::minmax(measure->values);
    if (least == most || least < -largest_measure || most > largest_measure) return;
    if (!measure_hashes_.insert(hash_of(measure->values)).second) return;
    measure->cost = std::max(measure->cost, cost_);
    measures_.push_back(std::move(*measure));
}

std::vector<Enumeration::Step> Enumeration::maps() const {
    const Term& x = bound_.x;
    std::vector<Step> steps{{x % 2, 2},
                            {x - 1, 2},
                            {x / 2, 3},
                            {x % 3, 3},
                            {x % 4, 3},
                            {abs(x), 2},
                            {(x + 1) / 2, 3},
                            {Term(Op::bit_length, {x}), 3},
                            {Term(Op::bit_count, {x}), 3},
                            {Term(Op::bit_length, {x & -x}), 4}};
    for (const Measure& k : scalars_) {
        steps.insert(steps.end(), {{x % k.term, 2, {&k}},
                                   {x / k.term, 2, {&k}},
                                   {x % (k.term + 1), 3, {&k}},
                                   {(x - 1) / k.term, 3, {&k}},
                                   {minimum(x, k.term), 3, {&k}}});
    }
    return steps;
}

std::vector<Enumeration::Step> Enumeration::tests(const View& view, const Term& field) {
    const Term& x = field;
    std::vector<Step> steps;
    if (view.is_word) {
        const Column letters = view.alphabet(max_letters);
        for (const std::int64_t code : letters) {
            steps.push_back({eq(x, letter_term(code)), letters.size() <= few_letters ? 0 : 2});
        }
        return steps;
    }
    steps = {{eq(x, 0), 1}, {eq(x, 1), 1},     {eq(x % 2, 1), 1}, {eq(x % 2, 0), 1},
             {x > 1, 1},    {x > 0, 1},        {x < 0, 2},        {eq(x, 2), 2},
             {x > 2, 3},    {eq(x % 3, 0), 3}, {eq(x % 3, 1), 3}, {eq(x % 3, 2), 3}};
    outer_.clear();
    for (const Fold fold : {Fold::min, Fold::max}) {
        const Measure& extreme = outer_.emplace_back(folded(view, fold));
        steps.push_back({eq(x, extreme.term), 2, {&extreme}});
    }
    for (const Measure& k : scalars_) {
        steps.insert(steps.end(), {{x <= k.term, 1, {&k}},
                                   {x >= k.term, 1, {&k}},
                                   {eq(x, k.term), 2, {&k}},
                                   {x > k.term, 2, {&k}},
                                   {x < k.term, 2, {&k}},
                                   {eq(x % k.term, 0), 2, {&k}},
                                   {eq(x / k.term % 2, 1), 3, {&k}}});
    }
    return steps;
}

std::optional<View> Enumeration::mapped(const View& view, const Step& step) const {
    return collected(items_of(view, bound_.x), step.term, true, step.outer);
}

void Enumeration::derive_views(const View& view, int extra) {
    if (extra < 1 || extra > 4) return;
    if (view.stage < Stage::classed && !view.is_word) {
        for (const Step& step : maps()) {
            if (step.cost == extra) add(mapped(view, step), Stage::classed);
        }
    }
    if (view.stage < Stage::classed && view.is_word && extra == 1) {
        const Column letters = view.alphabet(max_letters);
        add(as_numbers(view, bound_.x), Stage::classed);
        if (letters.size() == 2) {
            add(mapped(view, {if_(eq(bound_.x, letter_term(letters[0])), 1, -1), 1}),
                Stage::classed);
        }
    }
    if (view.stage < Stage::grouped) group(view, extra);
    if (view.stage < Stage::ordered && extra == 1) {
        if (!view.is_word) add(sorted(view), Stage::ordered);
        if (!view.is_word) add(sorted(view, true), Stage::ordered);
        if (view.is_ordered) add(reversed(view), Stage::ordered);
    }
    if (view.stage < Stage::scanned && view.is_ordered && !view.is_word) scan(view, extra);
    if (view.stage < Stage::sliced && view.is_ordered) slice(view, extra);
}

void Enumeration::group(const View& view, int extra) {
    const Term &x = bound_.x, &y = bound_.y;
    if (extra == 1) {
        add(distinct(view), Stage::ordered);
        add(counts(view), Stage::grouped);
    }
    const bool is_natural = !view.is_word && std::ranges::min(view.lists->items) >= 0;
    if (extra == 2 && is_natural && view.stage == Stage::given) {
        add(bit_counts(view), Stage::grouped);
        for (const bool of_arms : {true, false}) {
            if (!view.is_ordered && view.cost == 1) add(hooks(view, of_arms), Stage::grouped);
        }
    }
    if (view.is_ordered && extra == (view.is_word ? 1 : 2))
        add(collected(runs(view, {x, y}), y), Stage::grouped);
    if (view.stage > Stage::given) return;
    for (const Step& test : tests(view, x)) {
        if (test.cost + (view.is_word ? 1 : 2) != extra) continue;
        if (!view.is_word)
            add(collected(items_of(view, x), x, test.term, test.outer), Stage::grouped);
        if (!view.is_ordered) continue;
        if (test.term.is(Op::equal) && test.outer.empty() && test.term.arg(0) == x) {
            add(collected(runs(view, {x, y}), y, test.term), Stage::grouped);
        }
        add(collected(enumerated(view, {bound_.i, x}), bound_.i, test.term, test.outer),
            Stage::grouped);
    }
    if (extra != 3 || !view.is_ordered) return;
    // The stretches in which each item equals, or differs from, one just before it.
    for (const std::int64_t distance : {1, 2}) {
        const Measure from = constant(distance, view.rows());
        const auto marks =
            collected(zipped(view, sliced(view, &from, nullptr), {x, y}), as_int(eq(x, y)));
        for (const int mark : {1, 0})
            add(collected(runs(*marks, {x, y}), y, eq(x, mark)), Stage::grouped);
    }
}

void Enumeration::scan(const View& view, int extra) {
    const Term &x = bound_.x, &y = bound_.y;
    if (extra == 1 || extra == 2) {
        const Measure one = constant(1, view.rows());
        const Records steps = zipped(view, sliced(view, &one, nullptr), {x, y});
        const Records from_zero = zipped(with_zero_first(view), view, {x, y});
        const bool falls = view.term.is(Op::sorted_descending);
        const Term rise = (falls ? x - y : y - x) - (extra - 1);
        add(collected(steps, rise), Stage::scanned);
        if (!falls) add(collected(from_zero, rise), Stage::scanned);
        if (extra == 2) add(prefix_sums(view), Stage::scanned);
        if (extra == 2)
            add(collected(enumerated(view, {bound_.i, x}), x - bound_.i), Stage::scanned);
        if (extra == 2 && view.stage == Stage::given) {
            add(collected(steps, minimum(x, y)), Stage::scanned);
            add(collected(steps, maximum(x, y)), Stage::scanned);
        }
    }
    if (extra != 3 || view.cost > 2) return;
    Measures distances = scalars_;
    distances.push_back(plus(folded(view, Fold::length), 0, 2));
    for (const Measure& distance : distances) {
        add(collected(zipped(view, sliced(view, &distance, nullptr), {x, y}), y - x),
            Stage::scanned);
    }
    add(collected(zipped(view, reversed(view), {x, y}), x + y), Stage::scanned);
}

void Enumeration::slice(const View& view, int extra) {
    const std::size_t rows = view.rows();
    const Measure one = constant(1, rows), last = constant(-1, rows);
    const auto add_both_sides = [&](const Measure& place) {
        add(sliced(view, nullptr, &place), Stage::sliced);
        add(sliced(view, &place, nullptr), Stage::sliced);
    };
    if (extra == 1) {
        add(sliced(view, nullptr, nullptr, 2), Stage::sliced);
        add(sliced(view, &one, nullptr, 2), Stage::sliced);
        if (view.stage == Stage::ordered) return;
        const Measure second_last = constant(-2, rows);
        add(sliced(view, nullptr, nullptr, -2), Stage::sliced);
        add(sliced(view, &second_last, nullptr, -2), Stage::sliced);
    }
    if (extra == 2 && view.stage != Stage::scanned) {
        add(sliced(view, &one, nullptr), Stage::sliced);
        add(sliced(view, nullptr, &last), Stage::sliced);
        for (const Measure& k : scalars_) add_both_sides(k);
    }
    if (view.cost > 2) return;
    if (extra == 2) add_both_sides(plus(folded(view, Fold::length), 0, 2));
    if (extra != 3) return;
    add(sliced(view, &one, &last), Stage::sliced);
    add_both_sides(plus(folded(view, Fold::length), 1, 2));
    for (const Measure& k : scalars_) add_both_sides(plus(k, 1));
}

void Enumeration::derive_from(const Records& records, int extra) {
    const Terms& fields = records.fields;
    const bool is_sorted = records.sequence.is(Op::sorted_descending);
    const Stage stage = is_sorted ? Stage::ordered : Stage::given;
    if (extra == 1) {
        for (const Term& field : fields) add(collected(records, field), stage);
    }
    for (std::size_t a = 0; a < fields.size() && !is_sorted; ++a) {
        for (std::size_t b = 0; b < fields.size(); ++b) {
            if (a == b) continue;
            const Term &x = fields[a], &y = fields[b];
            const bool are_numbers = !records.columns[a].is_word && !records.columns[b].is_word;
            const bool are_letters = records.columns[a].is_word && records.columns[b].is_word;
            for (const Step& test : tests(records.columns[b], y)) {
                if (test.cost + 1 != extra || (!test.outer.empty() && test.outer[0]->cost > 1))
                    continue;
                add(collected(records, x, test.term, test.outer), Stage::grouped);
            }
            if (extra == 2 && (are_numbers || are_letters)) {
                for (const Term& test : {x < y, eq(x, y)}) add(count_of(*collected(records, test)));
                add(count_of(*collected(records, ne(x, y))));
                for (const Term& test : {x > y, x >= y}) {
                    if (are_numbers) add(collected(records, x, test), Stage::grouped);
                }
            }
            if (extra == 2 && are_letters && a < b) {
                Terms classes;
                for (const std::int64_t first : records.columns[a].alphabet(2)) {
                    for (const std::int64_t second : records.columns[b].alphabet(2)) {
                        classes.push_back(
                            and_(eq(x, letter_term(first)), eq(y, letter_term(second))));
                    }
                }
                outer_.clear();
                if (!classes.empty()) count_classes(records, classes, cost_);
            }
            if (!are_numbers) continue;
            const std::vector<Step> combined{
                {x - y, 1},         {x + y, 1},      {x ^ y, 2}, {x * y, 2}, {minimum(x, y), 2},
                {maximum(x, y), 2}, {abs(x - y), 2}, {x / y, 3}, {x % y, 3}};
            for (const Step& step : combined) {
                if (step.cost == extra) add(collected(records, step.term), Stage::given);
            }
            if (extra != 1) continue;
            for (const Term& key : a < b ? Terms{x + y, x - y, x} : Terms{x}) {
                std::optional<Records> ranked = sorted_by(records, key, bound_.unused);
                if (!ranked) continue;
                ranked->cost = cost_;
                records_.push_back(std::move(*ranked));
            }
        }
    }
}

}  // namespace grundy::app::structure
