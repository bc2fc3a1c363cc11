// Compares a file's claim, as CPython runs it, with a search of the real rules.
#pragma once

#include "law/claim.hpp"
#include "law/prove/points.hpp"
#include "rules/claims_client.hpp"
#include "term/evaluation.hpp"

namespace grundy::app::prove {

struct Mismatch {
    Value point;  ///< the command line's values
    Value claimed, actual;
    std::optional<Player> mover = {};  ///< if the claim takes one
    Value part = {};  ///< the part of the start that the claim was asked about, or None
};

/// Whether the claim speaks of each position that `start` returns, not of what it takes.
bool is_about_positions(const LawQuestion& question, const Claim& claim);

/// A `suspect` is a dict, and those of its names that have a range count. Members throw OutOfTime,
/// and BadInput if the rules or the claim fail.
class Replay {
public:
    Replay(const LawQuestion& question, Claim claim);

    /// Goes on through the domain for about that much more work.
    std::optional<Mismatch> smallest_first(Work work);
    /// A mismatch on a line of the domain through `suspect`, moved as low as it will go.
    std::optional<Mismatch> around(const Value& suspect, Work work);
    /// Raises one number at a time from the first point, as far as the work allows.
    std::optional<Mismatch> along_lines(Work work);
    /// Compares the claim at `suspect` with a proved law, in place of a search.
    std::optional<Mismatch> against(const Claim& law, const Value& suspect);

    /// Whether `smallest_first` has compared every point of the domain.
    [[nodiscard]] bool covered_all() const { return all_.is_over() && all_.skipped == 0; }
    /// The game at the first point that `valid` accepted; null if there has been none.
    [[nodiscard]] std::shared_ptr<Game> example_game() const;
    /// How many points agreed, and how far they went.
    [[nodiscard]] std::int64_t compared() const { return compared_; }
    [[nodiscard]] const Bindings& largest() const { return largest_; }

private:
    struct Listing {
        Points points;
        std::vector<Value> pending = {};
        bool has_ended = false;
        int skipped = 0;  ///< as too large

        [[nodiscard]] bool is_over() const { return has_ended && pending.empty(); }
    };
    /// What the search says of the first few of some points.
    struct Searched {
        std::vector<python::ClaimSubject> subjects;
        std::vector<Value> solved;
        std::size_t points = 0;  ///< those, and the ones that `valid` rejects
        bool next_is_too_large = false;
    };

    /// Until a mismatch, the end of the work, or `max_skipped` more points that are too large.
    std::optional<Mismatch> scan(Listing& listing, Work limit, int max_skipped);
    /// Throws TooLarge unless it comes to the end or to a mismatch.
    std::optional<Mismatch> scan_line(const Value& point, const Span& span, const Integer& end);
    /// Of the first `count` pending points, which have the same parameters, it deals with some.
    std::optional<Mismatch> compare(Listing& listing, std::size_t count, Work limit);
    Searched search_starts(std::span<const Value> points, Work limit);
    Searched search_parts(const Value& point, Work limit);
    [[nodiscard]] Value true_value(const Evaluation& evaluation, const Value& point) const;
    void count_agreeing(const Value& point);
    [[nodiscard]] Value point_near(const Value& suspect) const;
    void lower_from(const Value& point, Work work, std::optional<Mismatch>& best);

    LawQuestion question_;
    Claim claim_;
    std::vector<Player> movers_;
    Listing all_;
    Work work_left_ = 0;
    std::optional<Value> example_;
    std::int64_t compared_ = 0;
    Bindings largest_;
};

}  // namespace grundy::app::prove
