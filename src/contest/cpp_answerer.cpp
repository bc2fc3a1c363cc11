#include "contest/cpp_answerer.hpp"

#include <algorithm>

#include "rules/cpp/loaded_rules.hpp"

namespace grundy::app {
namespace {

/// Callers count work in moves of CPython, each of which takes about as long as this many.
constexpr std::int64_t native_moves_per_unit = 8;
constexpr std::int64_t max_moves_for_a_test = 300'000 * native_moves_per_unit;
constexpr std::int64_t max_moves_for_a_call = 100'000 * native_moves_per_unit;
constexpr int max_options_tried = 200;

Settings for_full_search(Settings settings) {
    settings.outcome_only = false;  // a submission visits every position
    return settings;
}

}  // namespace

CppAnswerer::CppAnswerer(const ContestContext& context, const Statement& statement)
    : statement_(statement),
      first_(context.settings.first),
      search_(context.worker, statement.file, for_full_search(context.settings)) {}

Value CppAnswerer::values_of(const Case& test) const {
    Value values = Value::dict();
    for (const Slot slot : statement_.known) {
        const Range* const range = statement_.range(slot);
        values.set(statement_.names[slot], range->is_fixed() ? range->value : test[slot].value());
    }
    return values;
}

bool CppAnswerer::is_valid(const Case& test) {
    if (!statement_.file.defines("valid")) return true;
    const Value values = values_of(test);
    return search_.game(values).valid(values);
}

python::TestAnswer CppAnswerer::answer(const Case& test) {
    using Kind = python::TestAnswer::Kind;
    const std::int64_t before = search_.work();
    const std::optional<Evaluation> found = search_.evaluate(values_of(test), max_moves_for_a_test);
    const std::int64_t work = (search_.work() - before) / native_moves_per_unit;
    if (!found) return {Kind::too_large, {}, "", work};
    if (tells_score()) return {Kind::line, {}, to_python(found->score), work};
    return {Kind::outcome, found->outcome, "", work};
}

std::vector<python::TestAnswer> CppAnswerer::answer(std::span<const Case> tests,
                                                    bool checks_valid) {
    std::vector<python::TestAnswer> answers;
    const std::int64_t end = search_.work() + max_moves_for_a_call;
    for (const Case& test : tests) {
        answers.push_back(checks_valid && !is_valid(test) ? python::TestAnswer() : answer(test));
        if (answers.back().kind == python::TestAnswer::Kind::too_large) break;
        if (search_.work() > end) break;
    }
    return answers;
}

std::vector<Case> CppAnswerer::after_winning_moves(const Case& test, std::size_t max_count) {
    const RulesFile& file = statement_.file;
    if (file.partizan || file.scoring) return {};
    Value values = values_of(test);
    Game& game = search_.game(values);
    const Value start = game.start(values)[0];
    if (game.result(start) != Result::none) return {};
    std::vector<Value> options;
    try {
        game.for_each_move(start, first_, [&](Move&& move) {
            if (move.parts.size() == 1 && !move.again) options.push_back(std::move(move.parts[0]));
            return std::ssize(options) < max_options_tried;
        });
    } catch (const TooManyMoves&) {
        return {};
    }
    std::vector<Case> found;
    for (const Value& option : options) {
        Case after = test;
        for (std::size_t i = 0; i < file.position_names.size(); ++i) {
            values.set(file.position_names[i], option.at(i));
            const auto slot = statement_.names.find(file.position_names[i]);
            if (slot && statement_.format.field(*slot) != nullptr) {
                after[*slot] = Datum::of(option.at(i));
            }
        }
        const auto evaluation = search_.evaluate(values, max_options_tried);
        if (!evaluation) break;
        if (evaluation->outcome == Outcome::loss) found.push_back(std::move(after));
        if (found.size() == max_count) break;
    }
    return found;
}

}  // namespace grundy::app
