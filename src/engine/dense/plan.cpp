#include "engine/dense/plan.hpp"

#include <algorithm>
#include <set>

#include "base/cache.hpp"
#include "base/marshal.hpp"
#include "rules/unchecked_lowering.hpp"

namespace grundy::app::dense {
namespace {

constexpr std::size_t max_start_integers = 7;

bool fits_a_coordinate(const Value& value) {
    return value.kind() == Value::Kind::integer && -coordinate_bound < value.integer() &&
           value.integer() < coordinate_bound;
}

const Value& parameter_of(const Game& game, const std::string& name) {
    const Value* const given = game.parameters().find(name);
    return given != nullptr ? *given : game.file().parameters.at(name);
}

/// The position with each integer made 0, and counted.
Value blanked(const Value& position, std::size_t& integers) {
    if (position.kind() == Value::Kind::tuple) {
        Value::Items items;
        for (const Value& item : position.items()) items.push_back(blanked(item, integers));
        return Value::tuple(std::move(items));
    }
    if (fits_a_coordinate(position)) return ++integers, 0;
    if (position.kind() == Value::Kind::boolean || position.is_none() ||
        position.kind() == Value::Kind::string) {
        return position;
    }
    throw NativeGaveUp("positions are not small integers");
}

Value forms_among(std::span<const Value> starts) {
    std::set<std::string> forms;
    Value samples = Value::list();
    for (const Value& start : starts) {
        std::size_t integers = 0;
        Value sample = blanked(start, integers);
        if (integers == 0 || integers > max_start_integers) {
            throw NativeGaveUp("positions are not a few integers");
        }
        if (forms.insert(to_python(sample)).second) samples.push_back(std::move(sample));
    }
    return samples;
}

/// Nothing if it is not cached and must be.
std::optional<Value> lowered_or_recalled(const Game& game, const Value& samples,
                                         const std::vector<std::string>& symbolic,
                                         Compiling compiling) {
    Value fixed = Value::dict();
    for (const std::string& name : game.file().parameters.keys()) {
        if (std::ranges::count(symbolic, name) == 0) fixed.set(name, parameter_of(game, name));
    }
    std::string key = code_fingerprint() + "plan";
    marshal(Value::tuple({game.file().source, samples, fixed}), key);
    if (const auto kept = recall(key)) return unmarshal(*kept);
    if (compiling == Compiling::cached_only) return std::nullopt;
    Value lowered = lower_array_moves(game, samples, symbolic);
    std::string bytes;
    marshal(lowered, bytes);
    remember(key, bytes);
    return lowered;
}

bool bind_form(const Symbolic& form, const Value& position, const std::vector<std::string>& names,
               Vector& vector) {
    if (form.is_term()) {
        if (!fits_a_coordinate(position)) return false;
        vector.at(std::ranges::find(names, form.term().name()) - names.begin()) =
            position.integer();
        return true;
    }
    if (!form.is_tuple()) {
        return form.constant().kind() == position.kind() && form.constant() == position;
    }
    const auto binds = [&](const Symbolic& inner, const Value& item) {
        return bind_form(inner, item, names, vector);
    };
    return position.kind() == Value::Kind::tuple &&
           std::ranges::equal(form.items(), position.items(), binds);
}

/// About how many instructions it compiles to.
double cost_of(const Term& term) {
    if (term.is(Op::item)) return 1;
    double total = is_leaf(term.op()) ? 0 : term.is(Op::gcd) ? 40 : 1;
    for (const Term& operand : term.args()) total += cost_of(operand);
    return total;
}

}  // namespace

std::unique_ptr<Plan> Plan::load(Game& game, std::span<const Value> starts, Compiling compiling) {
    const RulesFile& file = game.file();
    const Value samples = forms_among(starts);
    // Integer parameters are passed at run time if the rules allow it, so one loop serves them all.
    std::vector<std::string> symbolic;
    for (const std::string& name : file.parameters.keys()) {
        if (fits_a_coordinate(parameter_of(game, name)) &&
            std::ranges::count(file.position_names, name) == 0) {
            symbolic.push_back(name);
        }
    }
    for (;; symbolic.clear()) {
        std::optional<Value> lowered = lowered_or_recalled(game, samples, symbolic, compiling);
        if (!lowered) return nullptr;
        try {
            return std::make_unique<Plan>(game, std::move(*lowered));
        } catch (const Unsupported& reason) {
            if (symbolic.empty()) throw NativeGaveUp(reason.what());
        }
    }
}

Plan::Move::Move(const FlatMove& move, std::vector<std::string> names)
    : guard(move.scope.guard, names), line(is_line(move)), again(move.again) {
    for (const auto& loop : move.scope.loops) {
        IntegerFunction low(loop.low, names);
        IntegerFunction high(loop.high, names);
        names.push_back(loop.name);
        loops.push_back({std::move(low), std::move(high), {loop.guard, names}});
    }
    for (const Terms& part : move.parts) {
        parts.emplace_back();
        for (const Term& term : part) {
            parts.back().emplace_back(term, names);
            work += cost_of(term) / 8;
        }
    }
}

Plan::Plan(const Game& game, Value lowered)
    : budget_(game.worker().budget()), lowered_(std::move(lowered)), flat_(read_lowered(lowered_)) {
    std::vector<std::string> names = flat_.variables;
    for (const std::string& name : flat_.parameters) {
        parameters_.push_back(parameter_of(game, name).integer());
        names.push_back(name);
    }
    for (const FlatMove& fault : flat_.faults) faults_.emplace_back(fault, names);
    for (const Term& ending : flat_.endings) endings_.emplace_back(ending, names);
    for (const FlatMove& move : flat_.moves) moves_.emplace_back(move, names);
}

bool Plan::has_lines() const { return std::ranges::any_of(moves_, &Move::line); }

std::optional<Vector> Plan::vector_of(const Value& position, Player mover) const {
    for (std::size_t form = 0; form < flat_.forms.size(); ++form) {
        Vector vector{};
        if (!bind_form(flat_.forms[form], position, flat_.variables, vector)) continue;
        std::size_t last = size() - 1;
        if (sided()) vector[last--] = mover == Player::right ? 1 : 0;
        if (flat_.forms.size() > 1) vector[last] = static_cast<Int>(form);
        return vector;
    }
    return std::nullopt;
}

Plan::Values Plan::values_at(const Vector& position) const {
    Values values(position.begin(), position.begin() + static_cast<int>(size()));
    values.insert(values.end(), parameters_.begin(), parameters_.end());
    return values;
}

}  // namespace grundy::app::dense
