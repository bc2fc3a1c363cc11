// Who wins a sum, without its canonical form, which can be exponentially larger than its parts.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "grundy/partizan/form_algebra.hpp"
#include "grundy/partizan/thermograph.hpp"

namespace grundy::detail {

class SumOutcomes {
public:
    explicit SumOutcomes(FormAlgebra& forms) : forms_(forms), thermography_(forms) {}

    /// Whether `mover` wins the sum of `parts`, moving first.
    bool wins(FormSpan parts, Player mover) {
        FormId compact = FormTable::zero;
        std::vector<FormId> others;
        for (const FormId part : parts) {
            if (forms_.is_compact(part)) {
                compact = forms_.add(compact, part);
            } else {
                others.push_back(part);
            }
        }
        // The first player's stop lies between the mean and the mean plus the temperature. Means
        // add, and a sum is no hotter than its hottest part (Milnor 1953, Hanner 1959).
        Dyadic mean = forms_.compact(compact).number;
        Dyadic hottest;
        for (const FormId part : others) {
            mean = mean + thermography_.mean(part);
            hottest = std::max(hottest, thermography_.mast_foot(part));
        }
        const Dyadic lead = mover == Player::left ? mean : -mean;
        if (lead > 0 || lead + hottest < 0) return lead > 0;

        // Left wins A + B moving first unless A <= -B, so two half sums are enough.
        std::ranges::sort(others);
        std::array<FormId, 2> halves{FormTable::zero, FormTable::zero};
        for (std::size_t i = 0; i < others.size(); ++i) {
            FormId& half = halves[2 * i / others.size()];
            half = forms_.add(half, others[i]);
        }
        const FormId a = halves[0];
        const FormId minus_b = forms_.negate(forms_.add(halves[1], compact));
        return mover == Player::left ? !forms_.at_most(a, minus_b) : !forms_.at_most(minus_b, a);
    }

private:
    FormAlgebra& forms_;
    Thermography thermography_;
};

}  // namespace grundy::detail
