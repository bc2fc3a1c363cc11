#include "analysis/scorer.hpp"

#include "rules/big_integer.hpp"
#include "rules/python_graph.hpp"

namespace grundy::app {

Scorer::Scorer(const Match& match, MatchGraph& graph)
    : match_(match),
      graph_(graph),
      whole_(graph.graph(), match.budget(), match.traits.partizan),
      searched_(match.traits.sums ? whole_ : graph.graph()) {
    if (match.settings.outcome_only) {
        pruned_.emplace(searched_, match.budget(), scoring(&Scorer::narrow));
    } else {
        narrow_.emplace(searched_, match.budget(), scoring(&Scorer::narrow));
    }
}

mpz_class Scorer::score(std::span<const PositionId> parts, Player mover) {
    const PositionId root = match_.traits.sums ? whole_.intern(parts) : parts[0];
    try {
        if (pruned_) return static_cast<long>(pruned_->solve(root, mover));
        if (narrow_) return static_cast<long>(narrow_->solve(root, mover));
    } catch (const std::overflow_error&) {
        pruned_.reset();
        narrow_.reset();
        wide_.emplace(searched_, match_.budget(), scoring(&Scorer::wide));
    }
    return wide_->solve(root, mover);
}

std::uint64_t Scorer::positions() const {
    if (pruned_) return pruned_->positions();
    return narrow_ ? narrow_->positions() : wide_->positions();
}

template <class Score>
detail::Scoring<Score> Scorer::scoring(Score (Scorer::*read)(std::int64_t) const) {
    const auto points = [this, read](std::int64_t token) { return (this->*read)(token); };
    const auto ending = [this, points](PositionId position) {
        Score total(0);
        const std::span<const PositionId> alone(&position, 1);
        for (const PositionId part : match_.traits.sums ? whole_.parts_of(position) : alone) {
            total = detail::add_scores(total, points(graph_.graph().score(part)));
        }
        return total;
    };
    return {points, ending};
}

bool Scorer::is_token(std::int64_t number) const {
    return graph_.engine() == Engine::python && number >= first_wide_token;
}

std::int64_t Scorer::narrow(std::int64_t token) const {
    if (is_token(token)) throw std::overflow_error("a score does not fit 64 bits");
    return token;
}

mpz_class Scorer::wide(std::int64_t token) const {
    return to_big_integer(is_token(token) ? wide_number(match_.worker(), token) : Value(token));
}

}  // namespace grundy::app
