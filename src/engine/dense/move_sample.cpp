#include <algorithm>

#include "engine/dense/plan.hpp"

namespace grundy::app::dense {

/// Runs the loops of one position's moves, near their ends only.
class Plan::Walk {
public:
    Walk(const Plan& plan, const Vector& position, Depth depth, MoveSample& seen)
        : values_(plan.values_at(position)), budget_(plan.budget()), depth_(depth), seen_(seen) {}

    bool holds(const IntegerFunction& condition) { return value(condition) != 0; }

    /// Whether it found the move anywhere.
    bool run(const Move& move) {
        // What lines cost does not depend on their length.
        constexpr double line_work = 8;
        const double work_before = seen_.work;
        const bool found = holds(move.guard) && enter(move, 0) > 0;
        if (move.line) seen_.work = std::min(seen_.work, work_before + line_work);
        return found;
    }

private:
    Int value(const IntegerFunction& term) { return value_of(term, values_, seen_.failed); }

    /// About how many moves the loops from `level` on give.
    double enter(const Move& move, std::size_t level) {
        if (level == move.loops.size()) {
            for (const std::vector<IntegerFunction>& terms : move.parts) {
                Vector& part = seen_.parts.emplace_back();
                for (std::size_t i = 0; i < terms.size(); ++i) part.at(i) = value(terms[i]);
            }
            seen_.moves += 1;
            seen_.work += move.work;
            return 1;
        }
        const Loop& loop = move.loops[level];
        Int low = value(loop.low);
        Int high = value(loop.high);
        if (low > high) return 0;
        const double length = static_cast<double>(high - low) + 1;
        const double moves_before = seen_.moves;
        const double work_before = seen_.work;
        const std::size_t narrowing = std::min<std::size_t>(2 * move.loops.size() - 2, 60);
        double turns = 0;
        values_.push_back(0);
        for (const bool upwards : {true, false}) {
            Int moves_left = 1 + (depth_.moves >> narrowing);
            Int turns_left = 1 + (depth_.turns >> narrowing);
            for (; low <= high && moves_left > 0 && turns_left > 0 && !seen_.failed; --turns_left) {
                if (++steps_ % 65536 == 0) budget_.check();
                values_.back() = upwards ? low++ : high--;
                turns += 1;
                if (holds(loop.guard) && enter(move, level + 1) > 0) --moves_left;
            }
        }
        values_.pop_back();
        const double scale = length / std::max(turns, 1.0);
        const double moves = (seen_.moves - moves_before) * scale;
        seen_.moves = moves_before + moves;
        seen_.work = work_before + std::max(length, (seen_.work - work_before) * scale);
        return moves;
    }

    Values values_;
    Budget& budget_;
    Depth depth_;
    MoveSample& seen_;
    Int steps_ = 0;
};

void Plan::sample_moves(const Vector& position, Depth depth, MoveSample& seen) const {
    seen.parts.clear();
    seen.failed = false;
    seen.moves = seen.work = 0;
    Walk walk(*this, position, depth, seen);
    for (const Move& fault : faults_) {
        if (walk.run(fault)) seen.failed = true;
    }
    const auto holds = [&](const IntegerFunction& ending) { return walk.holds(ending); };
    if (seen.failed || std::ranges::any_of(endings_, holds)) return;
    for (const Move& move : moves_) walk.run(move);
    if (seen.failed) seen.parts.clear();
}

}  // namespace grundy::app::dense
