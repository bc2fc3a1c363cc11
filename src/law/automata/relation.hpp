// Sets of tuples of natural numbers, held as automata that read all the numbers' digits at once.
//
// They are closed under and, or, not and "there exists", and their emptiness is decidable, so every
// first-order statement about them can be decided (Büchi; Bruyère, Hansel, Michaux and Villemaire).
// Every operation may throw TooLarge.
#pragma once

#include <map>
#include <memory>

#include "law/automata/dfa.hpp"
#include "law/automata/numeration.hpp"
#include "term/evaluation.hpp"

namespace grundy::app::automata {

using Tracks = std::vector<std::string>;

/// A letter holds one digit for each of `tracks`, the first track's lowest. Copies share the
/// automaton.
///
/// Invariants: the tracks are sorted; only proper spellings are accepted; leading zeros never
/// matter.
class Relation {
public:
    /// Requires the invariants, and a minimal automaton; see `from_digits`.
    Relation(Numeration numeration, Tracks tracks, Dfa dfa);

    [[nodiscard]] Numeration numeration() const { return numeration_; }
    [[nodiscard]] const Tracks& tracks() const { return tracks_; }
    [[nodiscard]] const Dfa& dfa() const { return *dfa_; }
    [[nodiscard]] bool has_track(const std::string& track) const;

    /// The number of states, without the dead one.
    [[nodiscard]] std::size_t states() const;
    [[nodiscard]] bool is_empty() const { return dfa_->is_empty(); }
    /// Whether the tuple is in the set; never when a number is negative.
    [[nodiscard]] bool holds(const Bindings& values) const;
    /// A tuple with the fewest digits; with one track, the least number.
    [[nodiscard]] std::optional<Bindings> example() const;
    /// A member that has the natural numbers `known` on those of the tracks that they name.
    [[nodiscard]] std::optional<Bindings> complete(const Bindings& known) const;
    /// The tuple that a word spells.
    [[nodiscard]] Bindings numbers(const Word& word) const;

    friend Relation operator&(const Relation& a, const Relation& b);
    friend Relation operator|(const Relation& a, const Relation& b);
    friend Relation operator^(const Relation& a, const Relation& b);
    friend Relation operator-(const Relation& a, const Relation& b);
    Relation operator~() const;
    Relation& operator&=(const Relation& other) { return *this = *this & other; }
    Relation& operator|=(const Relation& other) { return *this = *this | other; }
    Relation& operator-=(const Relation& other) { return *this = *this - other; }

    /// The set of tuples that some value of `track` extends to a member.
    [[nodiscard]] Relation exists(const std::string& track) const;
    /// The same for several tracks at once.
    [[nodiscard]] Relation exists_all(const Tracks& hidden) const;
    /// The projection onto `kept`, one track after another.
    [[nodiscard]] Relation only(const Tracks& kept) const;
    /// Renames tracks all at once. Tracks that get the same name must hold the same number.
    [[nodiscard]] Relation rename(const std::map<std::string, std::string>& names) const;
    [[nodiscard]] Relation rename(const std::string& from, const std::string& to) const;

    /// Without the tuples that are spelt improperly.
    [[nodiscard]] Relation proper() const;

    /// As a plain value, and back.
    [[nodiscard]] Value saved() const;
    static Relation restored(const Value& saved);

    friend bool operator==(const Relation& a, const Relation& b) {
        return a.numeration_ == b.numeration_ && a.tracks_ == b.tracks_ && a.dfa() == b.dfa();
    }

private:
    [[nodiscard]] Relation combine(const Relation& other, Connective connective) const;

    Numeration numeration_;
    Tracks tracks_;
    std::shared_ptr<const Dfa> dfa_;
};

/// The relation of an automaton that reads `tracks` in the given order, which may repeat. It need
/// not be minimal. Requires that leading zeros do not matter to it. Improper spellings are dropped.
Relation from_digits(Numeration numeration, const Tracks& tracks, const Dfa& dfa);

/// All tuples.
Relation everything(Numeration numeration, const Tracks& tracks = {});
/// No tuple.
Relation nothing(Numeration numeration);

/// How many letters there are over `width` tracks. Throws TooLarge.
std::size_t letter_count(Digit radix, std::size_t width);
/// The digit that a letter has on the track at this place.
Digit digit_of(Letter letter, Digit radix, std::size_t place);

/// The shortest word that spells the natural `numbers`, one a track.
Word spell(Numeration numeration, const std::vector<Integer>& numbers);

}  // namespace grundy::app::automata
