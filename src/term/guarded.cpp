#include "term/guarded.hpp"

namespace grundy::app {
namespace {

bool visit_loops(std::span<const Loop> loops, Bindings& values,
                 const std::function<bool(const Bindings&)>& visit) {
    if (loops.empty()) return visit(values);
    const Loop& loop = loops.front();
    const Integer high = evaluate(loop.high, values);
    for (Integer next = evaluate(loop.low, values); next <= high; next += 1) {
        values[loop.name] = next;
        if (holds(loop.guard, values) && !visit_loops(loops.subspan(1), values, visit))
            return false;
    }
    return true;
}

std::string item_name(const std::string& name, std::size_t index) {
    return name + "[" + std::to_string(index) + "]";
}

Symbolic form_named(const Symbolic& value, const std::string& name) {
    if (value.is_term()) return var(name);
    if (!value.is_tuple()) {
        const Value::Kind kind = value.constant().kind();
        if (kind == Value::Kind::none || kind == Value::Kind::boolean ||
            kind == Value::Kind::string) {
            return value;
        }
        throw Unsupported(name + " holds a " + (kind == Value::Kind::real ? "float" : "frozenset"));
    }
    Symbolic::Items items;
    for (const Symbolic& item : value.items()) {
        items.push_back(form_named(item, item_name(name, items.size())));
    }
    return Symbolic::tuple(std::move(items));
}

void bind_integers(const Value& value, const std::string& name, Bindings& found) {
    if (value.kind() == Value::Kind::tuple) {
        for (std::size_t i = 0; i < value.items().size(); ++i) {
            bind_integers(value.at(i), item_name(name, i), found);
        }
    } else if (value.is_integer()) {
        found[name] = Integer::of(value);
    }
}

}  // namespace

Term Scope::condition() const {
    Terms all{guard};
    for (const Loop& loop : loops) {
        all.push_back(and_(loop.low <= var(loop.name), var(loop.name) <= loop.high, loop.guard));
    }
    return and_(all);
}

bool Scope::for_each_point(Bindings values,
                           const std::function<bool(const Bindings&)>& visit) const {
    return !holds(guard, values) || visit_loops(loops, values, visit);
}

std::optional<std::vector<Value>> GuardedMove::parts_at(const Bindings& values,
                                                        std::int64_t max_parts) const {
    std::vector<Value> real;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Integer count = copies.empty() ? 1 : evaluate(copies[i], values);
        if (count + std::ssize(real) > max_parts) return std::nullopt;
        if (count > 0) real.insert(real.end(), count.clamped(), parts[i].at(values));
    }
    return real;
}

Term met(const std::vector<Obligation>& obligations) {
    Terms all;
    for (const Obligation& each : obligations) {
        all.push_back(implies(each.scope.condition(), each.holds));
    }
    return and_(all);
}

std::vector<std::string> GuardedState::variables() const {
    std::vector<std::string> found;
    for (const Term& term : form.integers()) found.push_back(term.name());
    return found;
}

const GuardedState& GuardedGame::state_of(const Symbolic& position) const {
    return states.at(form_of(position, names));
}

Substitution GuardedGame::bind(const Symbolic& position) const {
    const std::vector<std::string> own = state_of(position).variables();
    Substitution values;
    for (const Term& term : position.integers()) values.emplace(own.at(values.size()), term);
    return values;
}

std::vector<GuardedMove> GuardedGame::moves() const {
    std::vector<GuardedMove> all;
    for (const auto& [form, state] : states) {
        all.insert(all.end(), state.left.begin(), state.left.end());
        if (partizan) all.insert(all.end(), state.right.begin(), state.right.end());
    }
    return all;
}

Symbolic form_of(const Symbolic& position, const std::vector<std::string>& names) {
    Symbolic::Items items;
    for (const Symbolic& item : position.items()) {
        items.push_back(form_named(item, names.at(items.size())));
    }
    return Symbolic::tuple(std::move(items));
}

Bindings values_of(const Value& position, const std::vector<std::string>& names) {
    Bindings found;
    for (std::size_t i = 0; i < names.size(); ++i) bind_integers(position.at(i), names[i], found);
    return found;
}

}  // namespace grundy::app
