// Guesses laws from tables. Nothing here proves anything, and nothing reads the rules' text.
#pragma once

#include "law/law.hpp"

namespace grundy::app::guess {

/// Guesses claims for one question, and keeps its tables between calls.
class Guesser {
public:
    explicit Guesser(LawQuestion question);

    /// The same tables, asked only who wins.
    [[nodiscard]] Guesser of_outcomes() const;

    /// The kinds of claim that fit the game, the most telling first. It fills the first tables.
    std::vector<ClaimKind> kinds();

    /// A claim that held on rows far beyond those that it was fitted to. The quick learners are
    /// tried, or else the thorough ones.
    std::optional<Claim> claim(ClaimKind kind, bool thorough);

    /// Visits claims over every argument of `moves`, each with the region where it was tested,
    /// until `visit` returns false.
    void for_each_whole_claim(
        ClaimKind kind, const std::function<bool(const Claim&, const std::vector<Span>&)>& visit);

    /// Fills the largest tables, and searches where its claims so far and their rivals disagree.
    /// True if that refutes one of them; `claim` may then find another.
    bool search_farthest();
    /// All rows so far, the easiest first.
    [[nodiscard]] const std::vector<SearchedPoint>& searched() const;
    /// Whether they are every valid point of the domain.
    [[nodiscard]] bool is_complete() const;
    /// A sentence for the account of a guess, if it rests on very few points; or else empty.
    [[nodiscard]] std::string caveat() const;

private:
    class Tables;
    LawQuestion question_;
    std::shared_ptr<Tables> tables_;
};

}  // namespace grundy::app::guess
