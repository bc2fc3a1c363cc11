// Terms and what is made of them as plain values, for the worker and for the cache.
//
// The terms go into one table, so that each shared subterm is written once, and a term is its
// place there. python/grundy/detail/lower/encoding.py reads and writes the same.
#pragma once

#include "term/guarded.hpp"
#include "term/module.hpp"

namespace grundy::app {

class TermWriter {
public:
    Value write(const Term& term);
    Value write(const Symbolic& value);
    Value write(const SymbolicValues& values);
    Value write(const Loop& loop);
    Value write(const Scope& scope);
    Value write(const GuardedMove& move);
    Value write(const Obligation& obligation);
    Value write(const GuardedGame& game);
    Value write(const Instruction& instruction);
    Value write(const Function& function);
    template <class Item>
    Value write(const std::vector<Item>& items) {
        Value::Items written;
        written.reserve(items.size());
        for (const Item& item : items) written.push_back(write(item));
        return Value::tuple(std::move(written));
    }

    /// A pair of the table and `content`, which refers to it. Call it last.
    Value with_table(Value content) const;

private:
    OrderedMap<Term, std::size_t> places_;
    Value::Items table_;
};

class TermReader {
public:
    /// From what `with_table` gave.
    explicit TermReader(Value message);

    [[nodiscard]] const Value& content() const { return message_.at(1); }

    [[nodiscard]] Term term(const Value& written) const;
    [[nodiscard]] Terms terms(const Value& written) const;
    [[nodiscard]] Symbolic symbolic(const Value& written) const;
    [[nodiscard]] SymbolicValues values(const Value& written) const;
    [[nodiscard]] Scope scope(const Value& written) const;
    [[nodiscard]] GuardedMove move(const Value& written) const;
    [[nodiscard]] std::vector<GuardedMove> moves(const Value& written) const;
    [[nodiscard]] std::vector<Obligation> obligations(const Value& written) const;
    [[nodiscard]] GuardedGame game(const Value& written) const;
    [[nodiscard]] Module module(const Value& written) const;

private:
    [[nodiscard]] Block block(const Value& written) const;

    Value message_;
    Terms terms_;
};

}  // namespace grundy::app
