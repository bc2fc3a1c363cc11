#include <algorithm>

#include "engine/dense/plan.hpp"

namespace grundy::app::dense {

/// Runs the loops of one position's moves in full.
class Plan::Lister {
public:
    Lister(const Plan& plan, const Vector& position) : values_(plan.values_at(position)) {}

    [[nodiscard]] bool failed() const { return failed_; }
    bool holds(const IntegerFunction& condition) { return value(condition) != 0; }

    void add(const Move& move, std::set<Option>& options) {
        if (holds(move.guard)) enter(move, 0, options);
    }

private:
    Int value(const IntegerFunction& function) { return value_of(function, values_, failed_); }

    void enter(const Move& move, std::size_t level, std::set<Option>& options) {
        if (level == move.loops.size()) {
            Option option{{}, move.again};
            for (const std::vector<IntegerFunction>& terms : move.parts) {
                Vector& part = option.parts.emplace_back();
                for (std::size_t i = 0; i < terms.size(); ++i) part.at(i) = value(terms[i]);
            }
            std::ranges::sort(option.parts);
            options.insert(std::move(option));
            return;
        }
        const Loop& loop = move.loops[level];
        const Int low = value(loop.low);
        const Int high = value(loop.high);
        if (high - low > turns_left_) failed_ = true;
        values_.push_back(0);
        for (Int turn = low; turn <= high && !failed_; ++turn) {
            values_.back() = turn;
            failed_ |= --turns_left_ < 0;
            if (holds(loop.guard)) enter(move, level + 1, options);
        }
        values_.pop_back();
    }

    Values values_;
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
