#include <algorithm>

#include "engine/dense/plan.hpp"

namespace grundy::app::dense {

/// Runs the loops of one position's moves in full.
class Plan::Lister {
public:
    Lister(const Plan& plan, const Vector& position)
        : values_(position.begin(), position.begin() + static_cast<int>(plan.size())) {
        values_.insert(values_.end(), plan.parameters_.begin(), plan.parameters_.end());
    }

    [[nodiscard]] bool failed() const { return failed_; }
    bool holds(const Term& condition) { return condition(values_, failed_) != 0; }

    void add(const Move& move, std::set<Option>& options) {
        if (holds(move.guard)) enter(move, 0, options);
    }

private:
    void enter(const Move& move, std::size_t level, std::set<Option>& options) {
        if (level == move.loops.size()) {
            Option option{{}, move.again};
            for (const std::vector<Term>& terms : move.parts) {
                Vector& part = option.parts.emplace_back();
                for (std::size_t i = 0; i < terms.size(); ++i)
                    part.at(i) = terms[i](values_, failed_);
            }
            std::ranges::sort(option.parts);
            options.insert(std::move(option));
            return;
        }
        const Loop& loop = move.loops[level];
        const Int low = loop.low(values_, failed_);
        const Int high = loop.high(values_, failed_);
        if (high - low > turns_left_) failed_ = true;
        values_.push_back(0);
        for (Int value = low; value <= high && !failed_; ++value) {
            values_.back() = value;
            failed_ |= --turns_left_ < 0;
            if (holds(loop.guard)) enter(move, level + 1, options);
        }
        values_.pop_back();
    }

    std::vector<Int> values_;
    Int turns_left_ = 500'000;
    bool failed_ = false;
};

std::optional<Listing> Plan::list(const Vector& position) const {
    Lister lister(*this, position);
    Listing listing;
    for (const Move& fault : faults_) lister.add(fault, listing.options);
    if (!listing.options.empty()) return std::nullopt;
    for (const Outcome outcome : {Outcome::win, Outcome::draw, Outcome::loss}) {
        if (lister.holds(endings_.at(static_cast<std::size_t>(outcome)))) listing.ending = outcome;
    }
    if (!listing.ending) {
        for (const Move& move : moves_) lister.add(move, listing.options);
    }
    return lister.failed() ? std::nullopt : std::optional(std::move(listing));
}

}  // namespace grundy::app::dense
