#include "law/portfolio/plans.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"
#include "law/sampled_spans.hpp"

namespace grundy::app {
namespace {

using NameSet = std::set<std::string>;

constexpr std::int64_t small_parameter = 40;     // its tables still show several periods
constexpr std::int64_t moderate_value = 20'000;  // a window of periodicity can still be searched
constexpr Work corner_work = 6000;
constexpr std::size_t short_list = 8;

/// The value as a list, if it is an integer or a container of them.
std::optional<std::span<const Value>> integers_in(const Value& value) {
    const std::span<const Value> items =
        value.is_container() ? value.items() : std::span(&value, 1);
    if (value.kind() == Value::Kind::dict || !std::ranges::all_of(items, &Value::is_integer))
        return std::nullopt;
    return items;
}

bool is_long(const Value& value) {
    if (value.kind() == Value::Kind::string) return value.text().size() > short_list;
    return value.is_container() && (value.items().size() > short_list || !integers_in(value));
}

/// The first few of a word's letters, or of the rows and of each row's items, which become `item`.
Value tiny_like(const Value& value, const Value& item) {
    if (value.is_integer()) return item;
    if (!value.is_container()) return utf8(code_points(value.text()).substr(0, 3));
    Value tiny = Value::tuple({});
    for (std::size_t i = 0; i < std::min<std::size_t>(value.items().size(), 3); ++i) {
        tiny.push_back(tiny_like(value.at(i), item));
    }
    return tiny;
}

struct IntegerExtent {
    bool all_integers = true;
    std::optional<Integer> least, largest;

    void add(const Value& value) {
        const auto items = integers_in(value);
        all_integers = all_integers && items;
        if (!items && value.is_container()) {
            for (const Value& row : value.items()) add(row);
        }
        for (const Value& item : items.value_or(std::span<const Value>())) {
            const Integer number = Integer::of(item);
            least = std::min(least.value_or(number), number);
            largest = std::max(largest.value_or(number), number);
        }
    }
    [[nodiscard]] Integer magnitude() const {
        return std::max(-least.value_or(0), largest.value_or(0));
    }
};

IntegerExtent extent_of(std::span<const Value> points, const std::string& name) {
    IntegerExtent extent;
    for (const Value& point : points) extent.add(point.at(name));
    return extent;
}

/// Plays tiny games near the corner of a domain.
class Corner {
public:
    Corner(const LawQuestion& question, Value example)
        : question_(question), example_(std::move(example)) {}

    /// 0 if play goes there and the rules allow it, else 1, or more where they fail at 1.
    [[nodiscard]] Integer low(const std::string& name, const Integer& least) const {
        const std::vector<std::string>& names = question_.rules().position_names;
        IntegerExtent seen;
        seen.add(1);
        if (const auto place = std::ranges::find(names, name); place != names.end() && usual_) {
            for (const Value& position : *usual_) seen.add(position.at(place - names.begin()));
        }
        Integer last = std::min<Integer>(least, 3);
        for (Integer low = std::max<Integer>(0, std::min(*seen.least, least)); low < last;
             low += 1) {
            if (!usual_ || reached(Value::dict().set(name, low.value()))) return low;
        }
        return last;
    }

    /// Whether nobody can move with these parameters, though they can with others.
    [[nodiscard]] bool is_idle(const Value& values) const {
        if (!usual_ || usual_->empty()) return false;
        const auto found = reached(values);
        return found && found->empty();
    }

private:
    /// The positions after some moves from a few starts; nothing if the rules fail or go on.
    [[nodiscard]] std::optional<std::vector<Value>> reached(const Value& given) const {
        Oracle oracle(question_.worker(), question_.rules(), question_.settings(),
                      Oracle::Source::own_moves);
        std::vector<Value> found;
        try {
            for (const int size : {4, 7}) {
                Value point = question_.fixed;
                for (const auto& [name, example] : example_.entries()) {
                    const Value* const chosen = given.find(name);
                    const Value value = chosen != nullptr                      ? *chosen
                                        : question_.rules().is_parameter(name) ? 3
                                                                               : size;
                    const bool is_flat_list = example.is_container() && integers_in(example);
                    point.set(name,
                              is_flat_list ? Value::tuple({value, 2}) : tiny_like(example, value));
                }
                if (!oracle.evaluate(point, {question_.first, false, corner_work})) continue;
                const std::vector<Value> starts = oracle.game(point)->start(point);
                oracle.for_each_solved(point,
                                       [&](const Value& position, Player, const Evaluation&) {
                                           if (std::ranges::count(starts, position) == 0)
                                               found.push_back(position);
                                           return true;
                                       });
            }
            return found;
        } catch (const BadInput&) {
        } catch (const TooLarge&) {
        }
        return std::nullopt;
    }

    const LawQuestion& question_;
    Value example_;
    std::optional<std::vector<Value>> usual_ = reached(Value::dict());
};

/// If nobody can move unless one parameter is at least another, its range begins there.
void order_parameters(LawQuestion& question, const Corner& corner, const Value& point) {
    const std::vector<std::string> parameters = question.symbolic_parameters();
    for (const std::string& lower : parameters) {
        for (const std::string& upper : parameters) {
            if (lower == upper || point.at(upper) < point.at(lower)) continue;
            if (!corner.is_idle(Value::dict().set(lower, 5).set(upper, 3))) continue;
            std::vector<Span>& spans = question.spans;
            std::erase_if(spans, [&](const Span& span) { return span.name == upper; });
            spans.insert(std::ranges::find(spans, lower, &Span::name) + 1, Span{upper, var(lower)});
            return;
        }
    }
}

LawQuestion with_lengths(LawQuestion question, std::span<const Value> points) {
    for (Span& span : question.spans) {
        if (!span.is_list()) continue;
        const auto length = [&](const Value& point) {
            return std::ssize(point.at(span.name).items());
        };
        if (std::ranges::all_of(
                points, [&](const Value& point) { return length(point) == length(points[0]); })) {
            span.length = length(points[0]);
        }
    }
    return question;
}

}  // namespace

bool has_long_value(const Value& point) {
    return std::ranges::any_of(point.entries(),
                               [](const auto& entry) { return is_long(entry.second); });
}

bool covers_all(const LawQuestion& question, std::span<const Value> points) {
    return std::ranges::all_of(points, [&](const Value& point) { return question.covers(point); });
}

void for_each_plan(const LawQuestion& blank, std::span<const Value> points,
                   const std::function<bool(const LawPlan&)>& visit) {
    NameSet own_or_large;
    NameSet all;
    NameSet large_or_varying;
    NameSet own_or_huge;
    NameSet long_values;
    for (const auto& entry : points[0].entries()) {
        const std::string& name = entry.first;
        const bool is_own = !blank.rules().is_parameter(name);
        const IntegerExtent extent = extent_of(points, name);
        const bool is_set_of_moves = !is_own && !entry.second.is_integer();
        const bool is_structure = is_set_of_moves || !extent.all_integers;
        if (is_structure && is_long(entry.second) && span_like(name, {&entry.second, 1})) {
            long_values.insert(name);
        }
        if (is_structure) continue;
        const bool varies = std::ranges::any_of(
            points, [&](const Value& point) { return point.at(name) != entry.second; });
        const bool is_large = extent.magnitude() > small_parameter;
        all.insert(name);
        if (is_own || is_large) own_or_large.insert(name);
        if (is_large || varies) large_or_varying.insert(name);
        if (is_own || extent.magnitude() > moderate_value) own_or_huge.insert(name);
    }
    std::vector<std::pair<NameSet, Effort>> choices{{own_or_large, Effort::thorough},
                                                    {all, Effort::thorough},
                                                    {large_or_varying, Effort::quick},
                                                    {own_or_huge, Effort::periods}};
    if (!long_values.empty()) {
        // A long list may be a set of moves, but a word or rows seldom leave a law of integers.
        const bool are_flat = std::ranges::all_of(long_values, [&](const std::string& name) {
            return integers_in(points[0].at(name)).has_value();
        });
        long_values.insert(all.begin(), all.end());
        choices.emplace(are_flat ? choices.end() : choices.begin(), long_values, Effort::thorough);
    }
    std::set<NameSet> tried{{}};
    for (const auto& [symbolic, effort] : choices) {
        if (!tried.insert(symbolic).second) continue;
        const LawQuestion question = domain_around(blank, points, symbolic);
        if (covers_all(question, points) &&
            !visit({question, with_lengths(question, points), effort}))
            return;
    }
}

std::optional<LawQuestion> up_to_the_largest(const LawQuestion& blank,
                                             std::span<const Value> points) {
    LawQuestion question = blank;
    for (const auto& [name, value] : points[0].entries()) {
        if (blank.rules().is_parameter(name) || !value.is_integer()) {
            question.fixed.set(name, value);
            continue;
        }
        const IntegerExtent extent = extent_of(points, name);
        question.spans.push_back({name, Term(*extent.least), Term(*extent.largest)});
    }
    // For a small heap a law without end says more, and evaluates the moves too.
    if (question.spans.size() != 1 || question.spans[0].high->value() <= moderate_value)
        return std::nullopt;
    return covers_all(question, points) ? std::optional(question) : std::nullopt;
}

LawQuestion domain_around(const LawQuestion& blank, std::span<const Value> points,
                          const NameSet& symbolic) {
    std::vector<std::string> order = points[0].keys();
    std::stable_partition(order.begin(), order.end(), [&](const std::string& name) {
        return blank.rules().is_parameter(name);
    });
    LawQuestion question = blank;
    question.spans.clear();
    question.fixed = Value::dict();
    Value example = Value::dict();
    for (const std::string& name : order) {
        (symbolic.contains(name) ? example : question.fixed).set(name, points[0].at(name));
    }
    const Corner corner(question, example);
    for (const auto& [name, value] : example.entries()) {
        Span span = span_like(name, {&value, 1}).value_or(Span{name});
        const Integer least = extent_of(points, name).least.value_or(1);
        if (least >= 0 && span.letters.empty()) span.low = corner.low(name, least);
        question.spans.push_back(std::move(span));
    }
    order_parameters(question, corner, points[0]);
    return question;
}

}  // namespace grundy::app
