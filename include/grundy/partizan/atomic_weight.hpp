// Atomic weight: how many ups an all-small game is worth
// (Berlekamp, Conway and Guy, Winning Ways, chapter 8).
#pragma once

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "grundy/partizan/short_game.hpp"

namespace grundy {
namespace detail {

/// A nimber above all that occur in g, or nothing if a number other than 0 occurs in it.
inline std::optional<Nimber> remote_star(FormTable& table, FormId g) {
    Nimber largest = 1;
    std::vector<FormId> pending{g};
    std::unordered_set<FormId> seen{g};
    while (!pending.empty()) {
        const FormId next = pending.back();
        pending.pop_back();
        if (table.is_compact(next)) {
            if (table.compact(next).number != 0) return std::nullopt;
            largest = std::max(largest, table.compact(next).star | 1U);
            continue;
        }
        for (const Player player : {Player::left, Player::right}) {
            for (const FormId option : table.options(next, player)) {
                if (seen.insert(option).second) pending.push_back(option);
            }
        }
    }
    return largest + 1;
}

class AtomicScale {
public:
    AtomicScale(FormAlgebra& forms, Nimber remote)
        : forms_(forms), remote_(forms.intern({0, 0, remote})) {}

    FormId weigh(FormId g) {
        if (forms_.is_compact(g)) return forms_.intern({forms_.compact(g).ups});
        if (const auto known = weights_.find(g); known != weights_.end()) return known->second;
        const FormTable::Descent descent(forms_);
        const std::vector<FormId> left = shifted_weights(g, Player::left);
        const std::vector<FormId> right = shifted_weights(g, Player::right);
        return weights_[g] = combine(g, left, right);
    }

private:
    std::vector<FormId> shifted_weights(FormId g, Player player) {
        const FormId shift = forms_.intern({player == Player::left ? -2 : 2});
        std::vector<FormId> weights;
        for (const FormId option : forms_.options(g, player)) {
            weights.push_back(forms_.add(weigh(option), shift));
        }
        return weights;
    }

    // The weight is {left | right}, unless that is an integer. Then it is the greatest integer
    // that fits if g exceeds a remote star, the least if g is below one, and otherwise 0.
    [[gnu::noinline]] FormId combine(FormId g, FormSpan left, FormSpan right) {
        const FormId plain = forms_.simplify(left, right);
        if (!forms_.is_number(plain) || !forms_.compact(plain).number.is_integer()) return plain;
        if (forms_.at_most(remote_, g)) {
            return forms_.intern({integer_below(forms_.right_section(right))});
        }
        if (forms_.at_most(g, remote_)) {
            return forms_.intern({-integer_below(-forms_.left_section(left))});
        }
        return FormTable::zero;
    }

    FormAlgebra& forms_;
    FormId remote_;
    std::unordered_map<FormId, FormId> weights_;
};

}  // namespace detail

/// Whether, in every position of the canonical form, both players can move or neither can.
/// Visits each position once.
inline bool is_all_small(ShortGame game) {
    return detail::remote_star(game.forms(), game.id()).has_value();
}

/// The atomic weight, itself a game, or nothing unless `game` is all-small. Visits each position
/// once, and compares it with a nimber.
inline std::optional<ShortGame> atomic_weight(ShortGame game) {
    const std::optional<Nimber> remote = detail::remote_star(game.forms(), game.id());
    if (!remote) return std::nullopt;
    if (const auto figures = game.as_number_up_star()) {
        return ShortGame(game.forms(), game.forms().intern({figures->ups}));
    }
    return ShortGame(game.forms(), detail::AtomicScale(game.forms(), *remote).weigh(game.id()));
}

}  // namespace grundy
