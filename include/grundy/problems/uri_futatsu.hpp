// Yuri drinks rational amounts from cups and Muri irrational ones; a player with no move loses,
// and Muri decides who starts. Source: Tokyo Tech Programming Contest 2019, problem N.
// docs/problems/uri-futatsu.md has the proof that this file follows.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>

#include "grundy/core/nimber.hpp"

namespace grundy::problems::uri_futatsu {

/// A drink from this cup is at least `least` and at most `most` litres.
struct Cup {
    std::int64_t litres = 0;
    std::int64_t least = 1;
    std::int64_t most = 1;
};

enum class Drinker : std::uint8_t { yuri, muri };

/// Yuri drinks exactly `litres`; Muri drinks any irrational amount between that and one more.
struct Drink {
    std::size_t cup = 0;  ///< Counted from 0.
    std::int64_t litres = 0;
};

struct Solution {
    Drinker winner = Drinker::muri;
    /// The winner's first drink if they start. Yuri wins whoever starts. When Muri wins and there
    /// is no drink, he must let Yuri start.
    std::optional<Drink> move;
    Nimber nim_sum = 0;  ///< The xor of the cups' values.
    std::size_t sharp_count = 0;
    /// A cup with least == most <= litres, from which only Yuri can drink.
    std::optional<std::size_t> private_cup;
};

namespace detail {

constexpr std::uint64_t period(const Cup& cup) {
    return static_cast<std::uint64_t>(cup.least) + static_cast<std::uint64_t>(cup.most);
}

constexpr std::int64_t residue(const Cup& cup) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(cup.litres) % period(cup));
}

/// Whether one drink can leave exactly `least`, which only Yuri can then drink.
constexpr bool can_leave_least(const Cup& cup) {
    // One unsigned comparison tests both ends of least..most.
    const auto least = static_cast<std::uint64_t>(cup.least);
    const std::uint64_t drink = static_cast<std::uint64_t>(cup.litres) - least;
    return drink - least <= static_cast<std::uint64_t>(cup.most) - least;
}

}  // namespace detail

/// The cup's Grundy value if any real amount could be drunk; 0 for a cup with least == most.
/// Requires litres >= 0 and 1 <= least <= most.
constexpr Nimber value(const Cup& cup) {
    return cup.least == cup.most ? 0 : static_cast<Nimber>(detail::residue(cup) / cup.least);
}

/// Whether the cup wins for Yuri when it is his move, whatever the other cups are.
/// Requires litres >= 0 and 1 <= least <= most.
constexpr bool is_sharp(const Cup& cup) {
    return cup.litres > 0 && cup.least < cup.most &&
           (detail::residue(cup) % cup.least == 0 || detail::can_leave_least(cup));
}

/// A game whose cups are given one by one. It needs O(1) memory.
class Cups {
public:
    /// Time O(1). Throws std::invalid_argument unless litres >= 0 and 1 <= least <= most.
    void add(const Cup& cup) {
        if (cup.litres < 0 || cup.least < 1 || cup.most < cup.least) {
            throw std::invalid_argument("a cup needs litres >= 0 and 1 <= least <= most");
        }
        const std::size_t index = count_++;
        if (cup.least == cup.most && cup.litres >= cup.least) private_ = {cup, index};
        const Nimber heap = value(cup);
        if (sharp_count_ == 0 && is_sharp(cup)) {
            sharp_count_ = 1;
            sharp_ = {cup, index};
            return;
        }
        sharp_count_ += static_cast<std::size_t>(is_sharp(cup));
        others_ ^= heap;
        for (Nimber fresh = heap & ~bits_held_; fresh != 0; fresh &= fresh - 1) {
            holder_[static_cast<std::size_t>(std::countr_zero(fresh))] = {cup, index};
        }
        bits_held_ |= heap;
    }

    /// Solves the game on the cups added so far. Time O(1).
    [[nodiscard]] Solution solve() const {
        Solution solution;
        solution.nim_sum = others_ ^ value(sharp_.cup);
        solution.sharp_count = sharp_count_;
        if (private_) solution.private_cup = private_->index;

        if (!private_ && sharp_count_ == 0) {
            if (others_ != 0) {
                const Numbered& chosen = holder_of(others_);
                solution.move = muri_drink(chosen, value(chosen.cup) ^ others_);
            }
            return solution;
        }
        if (!private_ && sharp_count_ == 1) solution.move = muri_drink(sharp_, others_);
        if (!solution.move) {
            solution.winner = Drinker::yuri;
            solution.move = yuri_opening(solution.nim_sum);
        }
        return solution;
    }

private:
    struct Numbered {
        Cup cup;
        std::size_t index = 0;
    };

    /// A cup other than sharp_ whose value has the top bit of `change`; one must exist.
    [[nodiscard]] const Numbered& holder_of(Nimber change) const {
        return holder_[static_cast<std::size_t>(std::bit_width(change)) - 1];
    }

    /// An irrational drink that leaves the value `target`, if there is one.
    static std::optional<Drink> muri_drink(const Numbered& from, Nimber target) {
        const Cup& cup = from.cup;
        const std::uint64_t period = detail::period(cup);
        if (target > (period - 1) / static_cast<std::uint64_t>(cup.least)) return std::nullopt;
        if (cup.litres <= cup.least) return std::nullopt;
        // The whole litres left lie in lowest..highest. Find the least of them with that value.
        const Cup lowest{std::max<std::int64_t>(0, cup.litres - cup.most), cup.least, cup.most};
        const std::int64_t highest = cup.litres - cup.least - 1;
        const auto at = static_cast<std::uint64_t>(detail::residue(lowest));
        const std::uint64_t wanted = target * static_cast<std::uint64_t>(cup.least);
        std::uint64_t climb = 0;
        if (value(lowest) != target) climb = wanted > at ? wanted - at : period - (at - wanted);
        if (climb > static_cast<std::uint64_t>(highest - lowest.litres)) return std::nullopt;
        return Drink{from.index, cup.litres - lowest.litres - static_cast<std::int64_t>(climb) - 1};
    }

    /// A whole drink that xors the cup's value with `change`, which must lower it.
    static Drink yuri_drink(const Numbered& from, Nimber change) {
        const Cup& cup = from.cup;
        const auto target = static_cast<std::int64_t>(value(cup) ^ change);
        return {from.index, std::min(cup.most, detail::residue(cup) - target * cup.least)};
    }

    /// Requires a sharp or a private cup.
    [[nodiscard]] Drink yuri_opening(Nimber nim_sum) const {
        const Cup& cup = sharp_.cup;
        const Nimber heap = value(cup);
        if (nim_sum != 0) {
            return yuri_drink((heap ^ nim_sum) < heap ? sharp_ : holder_of(nim_sum), nim_sum);
        }
        if (private_) return {private_->index, private_->cup.least};
        if (detail::can_leave_least(cup)) return {sharp_.index, cup.litres - cup.least};
        // Leave the other cups one short of the sharp one, whose value Muri cannot lower by one.
        if (heap == 0) return {sharp_.index, cup.most};
        const Nimber change = heap ^ (heap - 1);
        return yuri_drink(holder_of(change), change);
    }

    std::size_t count_ = 0;
    std::size_t sharp_count_ = 0;
    Numbered sharp_;  // The first sharp cup; until there is one, a cup of value 0.
    std::optional<Numbered> private_;
    Nimber others_ = 0;  // The xor of the values of all cups but sharp_.
    Nimber bits_held_ = 0;
    std::array<Numbered, 64> holder_{};  // For each bit held, one of those cups that has it.
};

/// Time O(n). Throws std::invalid_argument unless each cup has litres >= 0 and 1 <= least <= most.
inline Solution solve(std::span<const Cup> cups) {
    Cups game;
    for (const Cup& cup : cups) game.add(cup);
    return game.solve();
}

}  // namespace grundy::problems::uri_futatsu
