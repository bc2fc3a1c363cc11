// Deterministic automata over the letters 0, 1, 2, ..., and the operations that combine them.
//
// State 0 is the start. Every operation returns the minimal automaton with its states numbered in
// breadth-first order, so two automata accept the same words exactly when they are equal. Each
// throws TooLarge past the limits, and then nothing follows about the formula that it stood for.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/ordered.hpp"
#include "engine/work.hpp"

namespace grundy::app::automata {

using Letter = std::uint32_t;
using StateId = std::uint32_t;
using Word = std::vector<Letter>;

struct Dfa {
    std::size_t letters = 1;
    std::vector<StateId> next;  ///< a row of `letters` targets for each state
    std::vector<bool> accepting;

    [[nodiscard]] std::size_t size() const { return accepting.size(); }
    [[nodiscard]] std::span<const StateId> row(std::size_t state) const {
        return {next.data() + state * letters, letters};
    }
    [[nodiscard]] bool accepts(const Word& word) const;

    // These three require a minimal automaton.

    [[nodiscard]] bool is_empty() const { return size() == 1 && !accepting[0]; }
    /// The state from which nothing is accepted, if there is one.
    [[nodiscard]] std::optional<StateId> dead_state() const;
    /// The first accepted word by length, then by letters.
    [[nodiscard]] std::optional<Word> shortest_word() const;

    bool operator==(const Dfa&) const = default;
};

/// Throws TooLarge if an automaton may not be so large.
void check_size(std::size_t states, std::size_t letters);

/// Requires that its states are reachable, and numbered in breadth-first order.
Dfa minimised(const Dfa& dfa);

/// The minimal automaton of the states that `step(state, letter)` reaches from `start`.
template <class State, class Hash = std::hash<State>, class Step, class Accepts>
Dfa explore(const State& start, std::size_t letters, const Step& step, const Accepts& accepts) {
    OrderedSet<State, Hash> states;
    states.insert(start);
    Dfa dfa{letters, {}, {}};
    for (std::size_t i = 0; i < states.size(); ++i) {
        const State state = states.values_container()[i];
        for (Letter letter = 0; letter < letters; ++letter) {
            const auto place = states.insert(step(state, letter)).first;
            dfa.next.push_back(static_cast<StateId>(place - states.begin()));
        }
        dfa.accepting.push_back(accepts(state));
        check_size(states.size(), letters);
    }
    return minimised(dfa);
}

/// For states, or other keys, that are vectors of integers.
struct NumbersHash {
    template <class Number>
    std::size_t operator()(const std::vector<Number>& numbers) const {
        std::uint64_t hash = numbers.size();
        for (const Number number : numbers) {
            hash = (hash ^ static_cast<std::uint64_t>(number)) * 0x9e3779b97f4a7c15U;
            hash ^= hash >> 29;
        }
        return hash;
    }
};

/// The automaton that treats each letter i as `dfa` treats `reads[i]`. `dfa` need not be minimal.
Dfa relabel(const Dfa& dfa, const Word& reads);

enum class Connective : std::uint8_t { both, either, exactly_one, only_left };

/// Runs both automata, each relabelled, and joins their answers.
Dfa product(const Dfa& left, const Word& left_reads, const Dfa& right, const Word& right_reads,
            Connective connective);

/// The subset construction, where each letter i of `dfa` is seen as `seen_as[i]`, one of `letters`.
///
/// A word is also accepted if it would be with more letters 0 before it: what is projected away may
/// be longer than what is kept.
Dfa project(const Dfa& dfa, const Word& seen_as, std::size_t letters);

}  // namespace grundy::app::automata
