// Games in which one number changes, and each move's options are an interval of it.
#pragma once

#include "law/automata/domain.hpp"
#include "rules/lowering.hpp"
#include "term/encoding.hpp"

namespace grundy::app::theorems {

/// Where `guard` holds, the heap may become any of low..high.
struct HeapOptions {
    Term guard, low, high;
};

/// `name` is argument number `place`; the other arguments keep their first values.
struct Heap {
    std::string name;
    std::size_t place = 0;
    std::vector<HeapOptions> options;
    std::vector<Obligation> obligations;

    /// The one part after a move to `left`.
    [[nodiscard]] std::vector<Value> leaving(Value position, const Integer& left) const;

    /// Without its obligations.
    [[nodiscard]] Value saved(TermWriter& writer) const;
    static Heap restored(const TermReader& reader, const Value& saved);
};

/// A question whose names are natural numbers, and its game at the least of them.
struct NumberGame {
    /// Throws Unsupported and TooLarge.
    explicit NumberGame(const LawQuestion& question);

    automata::Translator translator{automata::binary};
    automata::Domain domain;
    Bindings corner;
    std::unique_ptr<Game> game;
};

/// Throws Unsupported unless play is impartial and normal, from a position given by name.
void require_grundy_values(const Game& game, const automata::Domain& domain);

/// Throws Unsupported unless the game is impartial, normal and of this shape.
Heap one_heap(const Game& game, const std::vector<std::string>& symbolic,
              const automata::Domain& domain);

bool never_raises(const Term& term);

}  // namespace grundy::app::theorems
