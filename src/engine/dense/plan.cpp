#include "engine/dense/plan.hpp"

#include <algorithm>
#include <set>

#include "base/cache.hpp"
#include "base/marshal.hpp"
#include "rules/python_client.hpp"
#include "rules/python_game.hpp"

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

/// The result of `make`, which depends only on `inputs` and on our own code.
std::optional<Value> make_or_recall(const char* kind, const Value& inputs, Compiling compiling,
                                    const std::function<Value()>& make) {
    std::string key = code_fingerprint() + kind;
    marshal(inputs, key);
    if (const auto kept = recall(key)) return unmarshal(*kept);
    if (compiling == Compiling::cached_only) return std::nullopt;
    Value result = make();
    std::string bytes;
    marshal(result, bytes);
    remember(key, bytes);
    return result;
}

bool bind_form(const Value& form, const Value& position, Vector& vector) {
    if (form.kind() == Value::Kind::integer) {
        if (!fits_a_coordinate(position)) return false;
        vector.at(static_cast<std::size_t>(form.integer())) = position.integer();
        return true;
    }
    if (form.kind() != position.kind()) return false;
    if (!form.is_container()) return form == position;
    return std::ranges::equal(
        form.items(), position.items(),
        [&](const Value& inner, const Value& item) { return bind_form(inner, item, vector); });
}

}  // namespace

std::unique_ptr<Plan> Plan::load(Game& game, std::span<const Value> starts, Compiling compiling) {
    const RulesFile& file = game.file();
    const Value samples = forms_among(starts);
    // Integer parameters are passed at run time if the rules allow it, so one loop serves them all.
    std::vector<std::string> symbolic;
    for (std::size_t i = 0; i < file.parameters.items().size(); i += 2) {
        const std::string& name = file.parameters.at(i).text();
        if (fits_a_coordinate(parameter_of(game, name)) &&
            std::ranges::count(file.position_names, name) == 0) {
            symbolic.push_back(name);
        }
    }
    while (true) {
        Value fixed = Value::dict();
        for (std::size_t i = 0; i < file.parameters.items().size(); i += 2) {
            const std::string& name = file.parameters.at(i).text();
            if (std::ranges::count(symbolic, name) == 0) fixed.set(name, parameter_of(game, name));
        }
        auto packed =
            make_or_recall("plan", Value::tuple({file.source, samples, fixed}), compiling, [&] {
                return python::array_plan(game.worker(), python_handle(game), samples, symbolic);
            });
        if (!packed) return nullptr;
        if (packed->is_container()) return std::make_unique<Plan>(game, std::move(*packed));
        if (symbolic.empty()) throw NativeGaveUp(packed->text());
        symbolic.clear();
    }
}

Plan::Move::Move(const Value& packed, std::vector<std::string> names)
    : guard(packed.at("guard"), names),
      line(packed.at("line").boolean()),
      again(packed.at("again").boolean()) {
    for (const Value& loop : packed.at("loops").items()) {
        const Term low(loop.at(1), names);
        const Term high(loop.at(2), names);
        names.push_back(loop.at(0).text());
        loops.push_back({low, high, Term(loop.at(3), names)});
    }
    for (const Value& part : packed.at("parts").items()) {
        parts.emplace_back();
        for (const Value& term : part.items()) {
            work += parts.back().emplace_back(term, names).cost() / 8;
        }
    }
}

Plan::Plan(Game& game, Value packed)
    : game_(game),
      packed_(std::move(packed)),
      variables_(packed_.at("variables").texts()),
      forms_(packed_.at("forms").items()) {
    std::vector<std::string> names = variables_;
    for (const std::string& name : packed_.at("parameters").texts()) {
        parameters_.push_back(parameter_of(game, name).integer());
        names.push_back(name);
    }
    for (const Value& fault : packed_.at("faults").items()) faults_.emplace_back(fault, names);
    for (const Value& ending : packed_.at("endings").items()) endings_.emplace_back(ending, names);
    for (const Value& move : packed_.at("moves").items()) moves_.emplace_back(move, names);
}

bool Plan::has_lines() const { return std::ranges::any_of(moves_, &Move::line); }

std::optional<Vector> Plan::vector_of(const Value& position, Player mover) const {
    for (std::size_t form = 0; form < forms_.size(); ++form) {
        Vector vector{};
        if (!bind_form(forms_[form], position, vector)) continue;
        std::size_t last = size() - 1;
        if (sided()) vector[last--] = mover == Player::right ? 1 : 0;
        if (forms_.size() > 1) vector[last] = static_cast<Int>(form);
        return vector;
    }
    return std::nullopt;
}

std::optional<std::string> Plan::source(const Order& order, Compiling compiling) const {
    const std::scoped_lock lock(worker_mutex_);
    Value rows = Value::list();
    for (const Vector& row : order) {
        rows.push_back(Value::list({row.begin(), row.begin() + static_cast<int>(size())}));
    }
    const auto text = make_or_recall("loop", Value::tuple({packed_, rows}), compiling, [&] {
        return Value(python::array_source(game_.worker(), packed_, rows));
    });
    return text ? std::optional(text->text()) : std::nullopt;
}

}  // namespace grundy::app::dense
