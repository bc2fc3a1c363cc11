// Values of Toads and Frogs strips, cut at the animals that can never move again.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>

#include "grundy/partizan/bit_grid.hpp"
#include "grundy/partizan/form_algebra.hpp"

namespace grundy::detail {

class StripSearch {
public:
    /// Bit i is cell i; toads move to higher bits. A bit in none of the three sets is a wall.
    struct Strip {
        std::uint64_t toads = 0;
        std::uint64_t frogs = 0;
        std::uint64_t empty = 0;

        [[nodiscard]] std::uint64_t hash() const {
            return fold_hash(fold_hash(fold_hash(0, toads), frogs), empty);
        }
        bool operator==(const Strip&) const = default;
    };

    explicit StripSearch(FormAlgebra& forms) : forms_(forms) {}

    [[nodiscard]] std::uint64_t searched() const { return searched_; }

    FormId value(const Strip& strip) {
        // The cells that are empty, or may become so. The rest are as good as walls: an animal
        // that is stuck faces a wall or another such, so nobody can hop over it either.
        std::uint64_t open = strip.empty;
        for (std::uint64_t last = 0; last != open;) {
            last = open;
            open |= strip.toads & (open >> 1 | (strip.frogs >> 1 & open >> 2));
            open |= strip.frogs & (open << 1 | (strip.toads << 1 & open << 2));
        }
        FormId total = FormTable::zero;
        while (open != 0) {
            const std::uint64_t run = open & ~(open + lowest_bit(open));
            open ^= run;
            total = forms_.add(
                total, stretch_value({strip.toads & run, strip.frogs & run, strip.empty & run}));
        }
        return total;
    }

private:
    static Strip shifted_home(const Strip& strip) {
        const int shift = std::countr_zero(strip.toads | strip.frogs | strip.empty);
        return {strip.toads >> shift, strip.frogs >> shift, strip.empty >> shift};
    }

    /// The same game with the players exchanged.
    static Strip negated(const Strip& strip) {
        return {reversed_bits(strip.frogs), reversed_bits(strip.toads), reversed_bits(strip.empty)};
    }

    FormId stretch_value(const Strip& stretch) {
        const Strip key = shifted_home(stretch);
        const Strip mirror = shifted_home(negated(stretch));
        const bool mirrored =
            std::pair(mirror.toads, mirror.frogs) < std::pair(key.toads, key.frogs);
        return mirrored ? forms_.negate(search(mirror)) : search(key);
    }

    FormId search(const Strip& strip) {
        if (const FormId known = values_.find(strip); known != no_form) return known;
        if (++searched_ % 256 == 0) forms_.budget().spend(256);
        FormAlgebra::Draft draft(forms_);
        const auto [toads, frogs, empty] = strip;
        for (std::uint64_t rest = toads; rest != 0; rest &= rest - 1) {
            const std::uint64_t from = lowest_bit(rest);
            const std::uint64_t to = empty & (from << 1 | (from << 1 & frogs) << 1);
            if (to != 0)
                draft.add(value({toads ^ from ^ to, frogs, empty ^ from ^ to}), Player::left);
        }
        for (std::uint64_t rest = frogs; rest != 0; rest &= rest - 1) {
            const std::uint64_t from = lowest_bit(rest);
            const std::uint64_t to = empty & (from >> 1 | (from >> 1 & toads) >> 1);
            if (to != 0)
                draft.add(value({toads, frogs ^ from ^ to, empty ^ from ^ to}), Player::right);
        }
        const FormId found = draft.simplified();
        values_.insert(strip, found, forms_.budget());
        return found;
    }

    FormAlgebra& forms_;
    FormMap<Strip> values_;
    std::uint64_t searched_ = 0;
};

}  // namespace grundy::detail
