// Chooses the points of a question's domain to search, within a budget of work for each level.
#pragma once

#include "law/guess/evidence.hpp"

namespace grundy::app::guess {

/// The same question always gets the same points. It must outlive its evidence.
class Sampler {
public:
    explicit Sampler(LawQuestion question) : question_(std::move(question)) {}
    Sampler(const Sampler&) = delete;
    Sampler& operator=(const Sampler&) = delete;
    virtual ~Sampler() = default;

    [[nodiscard]] const LawQuestion& question() const { return question_; }

    /// Searches it, and the levels before it, at the first call. Valid until the next call.
    std::span<const SearchedPoint> level(Level level);
    /// The levels so far, in order.
    [[nodiscard]] const std::vector<SearchedPoint>& searched() const { return searched_; }
    /// Whether they are every valid point of the domain.
    [[nodiscard]] bool is_complete() const { return complete_; }

    /// The rows that have a value of this kind within 64 bits.
    Evidence evidence(ClaimKind kind);

protected:
    /// Points that no earlier level has, the easiest first. Called once for each level, in order,
    /// until `set_complete` has been called.
    virtual std::vector<SearchedPoint> sample(Level level) = 0;
    void set_complete() { complete_ = true; }
    /// Adds a point that belongs to no level. Requires that every level has been searched.
    void add_searched(SearchedPoint row) { searched_.push_back(std::move(row)); }

private:
    LawQuestion question_;
    std::vector<SearchedPoint> searched_;
    std::vector<std::size_t> level_ends_;
    bool complete_ = false;
};

}  // namespace grundy::app::guess
