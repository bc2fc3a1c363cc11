// Picks the search that is right for a game that is won or lost.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "grundy/search/evaluation.hpp"
#include "grundy/search/grundy_search.hpp"
#include "grundy/search/outcome_search.hpp"
#include "grundy/search/whole_sums.hpp"

namespace grundy::detail {

/// What a game may do. Claiming too much costs only time, and the keys that it rules out.
struct Traits {
    bool partizan = false;
    bool sums = false;  ///< a start or an option may have other than one part
    bool results = false;
    bool extra_turns = false;
    Convention convention = {};

    /// Whether positions have Grundy values, provided that they reach no cycle.
    [[nodiscard]] bool has_nimbers() const { return adds_by_xor() && !results; }
    [[nodiscard]] bool adds_by_xor() const {
        return !partizan && !extra_turns && !convention.misere;
    }
};

/// Keeps what it has solved from one call to the next.
class Search {
public:
    Search(Graph& graph, Budget& budget, const Traits& traits, bool outcome_only)
        : graph_(graph),
          traits_(traits),
          outcome_only_(outcome_only),
          nimbers_(graph, budget, !traits.sums, traits.results),
          whole_(graph, budget, traits.partizan),
          pruned_(traits.sums ? whole_ : graph, budget, traits.convention, is_sided(traits), true),
          exact_(traits.sums ? whole_ : graph, budget, traits.convention, is_sided(traits), false) {
    }

    /// Requires exactly one part, unless the traits allow sums. The evaluation has a Grundy value
    /// wherever there is one, except of a single game searched for its outcome only.
    /// It does not depend on what was asked before, nor on how the positions are numbered.
    Evaluation evaluate(std::span<const PositionId> parts, Player mover) {
        const bool by_xor =
            traits_.sums ? traits_.adds_by_xor() : traits_.has_nimbers() && !outcome_only_;
        if (by_xor) {
            if (const auto evaluation = evaluate_by_xor(parts)) return *evaluation;
        }
        const PositionId position = traits_.sums ? whole_.intern(parts) : parts[0];
        if (may_prune(parts)) {
            // Best play from here meets no cycle, so to arrive is progress: the distance is 0.
            const Verdict verdict = pruned_.solve(position, mover);
            if (!verdict.cyclic()) return {verdict.outcome()};
        }
        const Verdict verdict = exact_.solve(position, mover);
        const bool ends = verdict.distance() != Verdict::endless;
        Evaluation evaluation{verdict.outcome()};
        if (ends && verdict.outcome() != Outcome::draw && !traits_.sums && !outcome_only_) {
            evaluation.remoteness = verdict.distance();
        }
        evaluation.distance = verdict.distance();
        evaluation.must_progress = verdict.cyclic() && ends && verdict.outcome() != Outcome::loss &&
                                   evaluation.distance > 0;
        return evaluation;
    }

    /// Whether `evaluate` would search no further.
    bool has_solved(std::span<const PositionId> parts, Player mover) {
        const auto has_value = [&](PositionId part) { return nimbers_.has_solved(part); };
        if (!parts.empty() && std::ranges::all_of(parts, has_value)) return true;
        const PositionId position = traits_.sums ? whole_.intern(parts) : parts[0];
        return exact_.has_solved(position, mover) ||
               (pruned_.has_solved(position, mover) && !pruned_.solve(position, mover).cyclic());
    }

    [[nodiscard]] std::uint64_t positions() const {
        return std::max({pruned_.positions(), exact_.positions(), nimbers_.positions()});
    }

    /// How many sums it has met, solved or not, where it searches them whole.
    [[nodiscard]] std::size_t sums_met() const { return whole_.size(); }

private:
    /// Whether results conflict in a sum can depend on who moves.
    static bool is_sided(const Traits& traits) {
        return traits.partizan || (traits.sums && traits.results);
    }

    bool has_ended(std::span<const PositionId> parts) {
        return traits_.results && std::ranges::any_of(parts, [&](PositionId part) {
                   return graph_.result(part, Player::left) != Result::none;
               });
    }

    /// A pruned search vouches only for the first winning move in its own order. A sum's moves are
    /// tried in the order of its parts' numbers, so there every winning move must be safe.
    bool may_prune(std::span<const PositionId> parts) {
        if (!traits_.sums) return outcome_only_;
        const auto cyclic = [&](PositionId part) { return whole_.reaches_a_cycle(part); };
        return has_ended(parts) || std::ranges::none_of(parts, cyclic);
    }

    std::optional<Evaluation> evaluate_by_xor(std::span<const PositionId> parts) {
        using Kind = GrundySearch::Kind;
        // A sum that has already ended is not searched, as the rest of it is never played.
        if (has_ended(parts)) return std::nullopt;
        Nimber sum = 0;
        bool wins_at_once = false;
        for (const PositionId part : parts) {
            const GrundySearch::Entry entry = nimbers_.solve(part);
            if (entry.kind == Kind::not_applicable) return std::nullopt;
            wins_at_once |= entry.kind == Kind::wins_at_once;
            sum ^= entry.value;
        }
        if (traits_.results)
            return Evaluation{wins_at_once || sum != 0 ? Outcome::win : Outcome::loss};
        Evaluation evaluation = evaluation_of_nimber(sum);
        if (!traits_.sums) evaluation.remoteness = nimbers_.remoteness(parts[0]);
        return evaluation;
    }

    Graph& graph_;
    Traits traits_;
    bool outcome_only_;
    GrundySearch nimbers_;
    WholeSums whole_;
    OutcomeSearch pruned_;
    OutcomeSearch exact_;
};

}  // namespace grundy::detail
