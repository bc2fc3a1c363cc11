#include "term/symbolic.hpp"

#include "grundy/core/id_table.hpp"

namespace grundy::app {

Symbolic Symbolic::tuple(Items items) {
    Symbolic made;
    made.content_ = std::move(items);
    return made;
}

Symbolic Symbolic::of(const Value& value) {
    if (value.is_integer()) return Term(Integer::of(value));
    if (value.kind() != Value::Kind::tuple && value.kind() != Value::Kind::list) {
        Symbolic made;
        made.content_.emplace<Value>(value);
        return made;
    }
    Items items;
    for (const Value& item : value.items()) items.push_back(of(item));
    return tuple(std::move(items));
}

Terms Symbolic::integers() const {
    if (!is_tuple()) return is_term() ? Terms{term()} : Terms{};
    Terms all;
    for (const Symbolic& item : items()) {
        const Terms own = item.integers();
        all.insert(all.end(), own.begin(), own.end());
    }
    return all;
}

Symbolic Symbolic::substituted(const Substitution& values) const {
    if (!is_tuple()) return is_term() ? substitute(term(), values) : *this;
    Items changed;
    for (const Symbolic& item : items()) changed.push_back(item.substituted(values));
    return tuple(std::move(changed));
}

Value Symbolic::at(const Bindings& values) const {
    if (!is_tuple()) return is_term() ? evaluate(term(), values).value() : constant();
    Value::Items real;
    for (const Symbolic& item : items()) real.push_back(item.at(values));
    return Value::tuple(std::move(real));
}

std::size_t Symbolic::hash() const {
    if (!is_tuple()) return is_term() ? term().hash() : static_cast<std::size_t>(constant().kind());
    std::size_t mixed = items().size();
    for (const Symbolic& item : items()) mixed = detail::mix_hash(mixed, item.hash());
    return mixed;
}

SymbolicValues symbolic_values(const Value& values) {
    SymbolicValues all;
    for (const auto& [name, value] : values.entries()) all.emplace(name, Symbolic::of(value));
    return all;
}

}  // namespace grundy::app
