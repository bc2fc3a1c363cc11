// A law and its standing.
#pragma once

#include "law/claim.hpp"
#include "term/encoding.hpp"

namespace grundy::app {

/// A claim about the question's start positions, with what an induction may need besides.
///
/// Where play leaves the positions that `claim` speaks of (an argument of `moves` has a default, or
/// there is a `start`), `whole` is a claim over every argument of `moves`. `region` bounds those
/// arguments, in terms of the parameters, as seen in the tables. Both are hints: a proof must
/// establish whatever it uses.
struct Conjecture {
    Claim claim;
    std::optional<Claim> whole = {};
    std::vector<Span> region = {};
};

/// value(n + period) = value(n) + saltus for every n >= preperiod; each is the least.
struct Periodicity {
    Integer period, preperiod, saltus;

    bool operator==(const Periodicity&) const = default;
};

/// The moves that a proof names. They cover every position that play can reach, and need no check.
class Strategy {
public:
    virtual ~Strategy() = default;

    /// The parts after a legal move to that Grundy value, or nothing if it knows none. Under a law
    /// of outcomes `value` is 0, and the move wins, or else draws. `parameters` is a dict of all.
    [[nodiscard]] virtual std::optional<std::vector<Value>> move_to(
        const Value& position, Player mover, const Integer& value,
        const Value& parameters) const = 0;

    /// For the cache: a tuple whose first item names the prover, which reads it back.
    [[nodiscard]] virtual Value saved(TermWriter& writer) const = 0;
};

/// File names and their texts, for --certificate.
using Certificate = OrderedMap<std::string, std::string>;

/// A claim that holds on the whole domain of the question, if `proved`; and otherwise wherever it
/// was compared with a search.
struct Law {
    Claim claim;
    bool proved = false;
    /// Plain sentences: how it was proved and what that relies on, or why it was not proved.
    std::string account;
    /// For each symbolic name, the largest value that was searched.
    Bindings checked_up_to = {};
    std::optional<Periodicity> periodicity = {};
    /// A claim over every argument of `moves`, of the same standing as `claim` on each position
    /// that play can reach from the domain. It evaluates moves. Nothing if `claim` itself does
    /// that, or if there is no such claim; `closed` tells which.
    std::optional<Claim> whole = {};
    /// Whether `whole`, or else `claim`, covers every position that play can reach.
    bool closed = false;
    Certificate certificate = {};
    std::shared_ptr<const Strategy> strategy = {};
};

inline Value as_dict(const Bindings& values) {
    Value dict = Value::dict();
    for (const auto& [name, value] : values) dict.set(name, value.value());
    return dict;
}

/// A point of the domain, as a dict of the symbolic names, at which a claim is wrong.
struct Counterexample {
    Value values;
};

/// A proof, a refutation, or neither.
using Decision = std::variant<std::monostate, Law, Counterexample>;

}  // namespace grundy::app
