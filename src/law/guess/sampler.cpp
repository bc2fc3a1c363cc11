#include "law/guess/sampler.hpp"

namespace grundy::app::guess {

std::span<const SearchedPoint> Sampler::level(Level level) {
    const auto index = static_cast<std::size_t>(level);
    while (level_ends_.size() <= index) {
        if (!complete_) {
            std::vector<SearchedPoint> rows = sample(all_levels.at(level_ends_.size()));
            searched_.insert(searched_.end(), std::make_move_iterator(rows.begin()),
                             std::make_move_iterator(rows.end()));
        }
        level_ends_.push_back(searched_.size());
    }
    const std::size_t begin = index == 0 ? 0 : level_ends_[index - 1];
    return std::span<const SearchedPoint>(searched_).subspan(begin, level_ends_[index] - begin);
}

Evidence Sampler::evidence(ClaimKind kind) {
    const auto rows_of = [this, kind](Level wanted) {
        Rows rows;
        for (const SearchedPoint& row : level(wanted)) {
            const std::optional<Integer> value = coded_value(kind, row.evaluation);
            if (value && value->is_small()) rows.add(row.point, value->clamped());
        }
        return rows;
    };
    return {kind,
            question_.spans,
            question_.symbolic_parameters(),
            {rows_of, [this] { return complete_; }, [this] { question_.check_deadline(); }}};
}

}  // namespace grundy::app::guess
