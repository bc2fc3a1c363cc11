#include "law/automata/dfa.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace grundy::app::automata {
namespace {

constexpr std::size_t max_states = 20'000;
constexpr std::size_t max_transitions = 1'500'000;
constexpr StateId no_state = std::numeric_limits<StateId>::max();

std::uint64_t scrambled(std::uint64_t number) {
    number = (number + 1) * 0x9e3779b97f4a7c15U;
    number = (number ^ (number >> 32)) * 0xd6e8feb86659fd93U;
    return number ^ (number >> 32);
}

/// Numbers things as they are first met. Hashes propose, and the caller's comparison decides.
class Numbering {
public:
    /// The number of the earlier thing for which `is_same` holds, or else the next number.
    template <class IsSame>
    StateId number(std::uint64_t hash, const IsSame& is_same) {
        std::size_t slot = hash & (slots_.size() - 1);
        for (; slots_[slot] != no_state; slot = (slot + 1) & (slots_.size() - 1)) {
            if (hashes_[slots_[slot]] == hash && is_same(slots_[slot])) return slots_[slot];
        }
        const auto added = static_cast<StateId>(hashes_.size());
        slots_[slot] = added;
        hashes_.push_back(hash);
        if (2 * hashes_.size() > slots_.size()) grow();
        return added;
    }

private:
    void grow() {
        slots_.assign(4 * slots_.size(), no_state);
        for (StateId each = 0; each < hashes_.size(); ++each) {
            std::size_t slot = hashes_[each] & (slots_.size() - 1);
            while (slots_[slot] != no_state) slot = (slot + 1) & (slots_.size() - 1);
            slots_[slot] = each;
        }
    }

    std::vector<StateId> slots_ = std::vector<StateId>(64, no_state);
    std::vector<std::uint64_t> hashes_;
};

struct Transition {
    Letter letter;
    StateId target;

    bool operator==(const Transition&) const = default;
    bool operator<(const Transition& other) const {
        return std::tie(letter, target) < std::tie(other.letter, other.target);
    }
};

/// For each state, its transitions but those to the dead state, which are usually most.
std::vector<std::vector<Transition>> live_transitions(const Dfa& dfa) {
    const StateId dead = dfa.dead_state().value_or(no_state);
    std::vector<std::vector<Transition>> all(dfa.size());
    for (std::size_t state = 0; state < dfa.size(); ++state) {
        const std::span<const StateId> row = dfa.row(state);
        for (Letter letter = 0; letter < dfa.letters; ++letter) {
            if (row[letter] != dead) all[state].push_back({letter, row[letter]});
        }
    }
    return all;
}

/// Whether each state leads to an accepting one.
std::vector<bool> can_accept(const Dfa& dfa) {
    std::vector<std::vector<StateId>> sources(dfa.size());
    std::vector<StateId> pending;
    for (StateId state = 0; state < dfa.size(); ++state) {
        if (dfa.accepting[state]) pending.push_back(state);
        for (const StateId target : dfa.row(state)) {
            std::vector<StateId>& own = sources[target];
            if (own.empty() || own.back() != state) own.push_back(state);
        }
    }
    std::vector<bool> alive = dfa.accepting;
    for (std::size_t i = 0; i < pending.size(); ++i) {
        for (const StateId source : sources[pending[i]]) {
            if (!alive[source]) pending.push_back(source);
            alive[source] = true;
        }
    }
    return alive;
}

bool joined_answer(Connective connective, bool left, bool right) {
    switch (connective) {
        case Connective::both: return left && right;
        case Connective::either: return left || right;
        case Connective::exactly_one: return left != right;
        case Connective::only_left: break;
    }
    return left && !right;
}

/// Sets of states, numbered as they are first met.
class Subsets {
public:
    explicit Subsets(std::size_t states) : stamps_(states) {}

    /// `members` may repeat, and is spoilt.
    StateId number(std::vector<StateId>& members) {
        ++stamp_;
        std::uint64_t hash = 0;
        std::size_t size = 0;
        for (const StateId state : members) {
            if (stamps_[state] == stamp_) continue;
            stamps_[state] = stamp_;
            hash += scrambled(state);
            members[size++] = state;
        }
        members.resize(size);
        const auto is_marked = [&](StateId state) { return stamps_[state] == stamp_; };
        const StateId found = numbering_.number(hash, [&](StateId other) {
            return all_[other].size() == size && std::ranges::all_of(all_[other], is_marked);
        });
        if (found == all_.size()) all_.push_back(members);
        return found;
    }

    [[nodiscard]] std::size_t size() const { return all_.size(); }
    [[nodiscard]] const std::vector<StateId>& at(std::size_t number) const { return all_[number]; }

private:
    Numbering numbering_;
    std::vector<std::vector<StateId>> all_;
    std::vector<std::uint64_t> stamps_;
    std::uint64_t stamp_ = 0;
};

}  // namespace

bool Dfa::accepts(const Word& word) const {
    StateId state = 0;
    for (const Letter letter : word) state = row(state)[letter];
    return accepting[state];
}

std::optional<StateId> Dfa::dead_state() const {
    for (StateId state = 0; state < size(); ++state) {
        const auto stays = [state](StateId target) { return target == state; };
        if (!accepting[state] && std::ranges::all_of(row(state), stays)) return state;
    }
    return std::nullopt;
}

std::optional<Word> Dfa::shortest_word() const {
    // The states are in breadth-first order, so each is first met from its parent.
    std::vector<Transition> parents{{0, 0}};
    for (StateId state = 0; state < size(); ++state) {
        if (accepting[state]) {
            Word word;
            for (StateId at = state; at != 0; at = parents[at].target) {
                word.push_back(parents[at].letter);
            }
            std::ranges::reverse(word);
            return word;
        }
        for (Letter letter = 0; letter < letters; ++letter) {
            if (row(state)[letter] == parents.size()) parents.push_back({letter, state});
        }
    }
    return std::nullopt;
}

void check_size(std::size_t states, std::size_t letters) {
    if (states > max_states || states * letters > max_transitions) {
        throw TooLarge("an automaton grew past " + std::to_string(states) + " states");
    }
}

// Moore's refinement. Classes are numbered by their first state, which keeps the order. The states
// that cannot accept are a class from the start, so transitions to them need no second look.
Dfa minimised(const Dfa& dfa) {
    const std::vector<bool> alive = can_accept(dfa);
    std::vector<Transition> transitions;
    std::vector<std::size_t> ends{0};
    std::vector<StateId> classes(dfa.size());
    for (std::size_t state = 0; state < dfa.size(); ++state) {
        classes[state] = (alive[state] ? 1 : 0) + (dfa.accepting[state] ? 1 : 0);
        const std::span<const StateId> row = dfa.row(state);
        for (Letter letter = 0; letter < dfa.letters; ++letter) {
            if (alive[row[letter]]) transitions.push_back({letter, row[letter]});
        }
        ends.push_back(transitions.size());
    }
    const auto from = [&](StateId state) {
        return std::span(transitions).subspan(ends[state], ends[state + 1] - ends[state]);
    };
    const auto agree = [&](const Transition& a, const Transition& b) {
        return a.letter == b.letter && classes[a.target] == classes[b.target];
    };
    std::vector<StateId> firsts;
    std::vector<StateId> refined(dfa.size());
    for (std::size_t count = 0; count == 0 || count != firsts.size();) {
        count = firsts.size();
        firsts.clear();
        Numbering numbering;
        for (StateId state = 0; state < dfa.size(); ++state) {
            std::uint64_t hash = classes[state];
            for (const Transition& each : from(state)) {
                hash += scrambled(std::uint64_t{each.letter} << 32 | classes[each.target]);
            }
            refined[state] = numbering.number(scrambled(hash), [&](StateId other) {
                return classes[firsts[other]] == classes[state] &&
                       std::ranges::equal(from(firsts[other]), from(state), agree);
            });
            if (refined[state] == firsts.size()) firsts.push_back(state);
        }
        classes.swap(refined);
    }
    Dfa least{dfa.letters, {}, {}};
    least.next.reserve(firsts.size() * dfa.letters);
    for (const StateId state : firsts) {
        for (const StateId target : dfa.row(state)) least.next.push_back(classes[target]);
        least.accepting.push_back(dfa.accepting[state]);
    }
    return least;
}

Dfa relabel(const Dfa& dfa, const Word& reads) {
    std::vector<StateId> numbers(dfa.size(), no_state);
    std::vector<StateId> order{0};
    numbers[0] = 0;
    Dfa found{reads.size(), {}, {}};
    for (std::size_t i = 0; i < order.size(); ++i) {
        const std::span<const StateId> row = dfa.row(order[i]);
        for (const Letter letter : reads) {
            StateId& number = numbers[row[letter]];
            if (number == no_state) {
                number = static_cast<StateId>(order.size());
                order.push_back(row[letter]);
            }
            found.next.push_back(number);
        }
        found.accepting.push_back(dfa.accepting[order[i]]);
        check_size(order.size(), reads.size());
    }
    return minimised(found);
}

Dfa product(const Dfa& left, const Word& left_reads, const Dfa& right, const Word& right_reads,
            Connective connective) {
    // Pairs that can never accept all become one.
    const auto fatal = [](const Dfa& dfa, bool may_accept_without) {
        return may_accept_without ? no_state : dfa.dead_state().value_or(no_state);
    };
    const StateId left_dead = fatal(left, joined_answer(connective, false, true));
    const StateId right_dead = fatal(right, joined_answer(connective, true, false));
    using Pair = std::pair<StateId, StateId>;
    constexpr Pair doomed{no_state, no_state};
    std::vector<Pair> pairs;
    Numbering numbering;
    const auto number = [&](const Pair& pair) {
        const StateId found =
            numbering.number(scrambled(std::uint64_t{pair.first} << 32 | pair.second),
                             [&](StateId other) { return pairs[other] == pair; });
        if (found == pairs.size()) pairs.push_back(pair);
        return found;
    };
    number({0, 0});
    StateId nowhere = no_state;
    Dfa both{left_reads.size(), {}, {}};
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const Pair pair = pairs[i];
        both.next.resize(both.next.size() + both.letters, nowhere);
        both.accepting.push_back(
            pair != doomed &&
            joined_answer(connective, left.accepting[pair.first], right.accepting[pair.second]));
        if (pair == doomed) continue;
        const std::span<const StateId> left_row = left.row(pair.first);
        const std::span<const StateId> right_row = right.row(pair.second);
        StateId* const row = both.next.data() + i * both.letters;
        for (std::size_t letter = 0; letter < both.letters; ++letter) {
            const Pair after{left_row[left_reads[letter]], right_row[right_reads[letter]]};
            const bool is_doomed = after.first == left_dead || after.second == right_dead;
            if (is_doomed && nowhere == no_state) nowhere = number(doomed);
            row[letter] = is_doomed ? nowhere : number(after);
        }
        check_size(pairs.size(), both.letters);
    }
    return minimised(both);
}

Dfa project(const Dfa& dfa, const Word& seen_as, std::size_t letters) {
    std::vector<std::vector<Transition>> steps = live_transitions(dfa);
    for (std::vector<Transition>& own : steps) {
        for (Transition& each : own) each.letter = seen_as[each.letter];
        std::sort(own.begin(), own.end());
        own.erase(std::unique(own.begin(), own.end()), own.end());
    }
    OrderedSet<StateId> padded{0};
    for (std::size_t i = 0; i < padded.size(); ++i) {
        for (const Transition& each : steps[padded.values_container()[i]]) {
            if (each.letter == 0) padded.insert(each.target);
        }
    }
    Subsets subsets(dfa.size());
    std::vector<StateId> start = padded.values_container();
    subsets.number(start);
    std::vector<std::vector<StateId>> targets(letters);
    Dfa found{letters, {}, {}};
    for (std::size_t i = 0; i < subsets.size(); ++i) {
        bool accepts = false;
        for (const StateId state : subsets.at(i)) {
            accepts = accepts || dfa.accepting[state];
            for (const Transition& each : steps[state]) targets[each.letter].push_back(each.target);
        }
        for (std::vector<StateId>& members : targets) {
            found.next.push_back(subsets.number(members));
            members.clear();
        }
        found.accepting.push_back(accepts);
        check_size(subsets.size(), letters);
    }
    return minimised(found);
}

}  // namespace grundy::app::automata
