#include "law/portfolio/finding.hpp"

#include "base/errors.hpp"
#include "law/portfolio/driver.hpp"
#include "law/portfolio/parts.hpp"

namespace grundy::app {
namespace {

constexpr std::int64_t far_beginning = 100;

/// A range that begins far out is guessed from small values, if the rules allow them.
std::pair<Driver, std::optional<Law>> driven(const LawQuestion& question, bool needs_grundy) {
    LawQuestion wider = question;
    for (Span& span : wider.spans) {
        if (constant_end(span.low) > far_beginning) span.low = 1;
    }
    if (wider.spans != question.spans) {
        try {
            Driver driver(wider, needs_grundy, question);
            std::optional<Law> law = driver.find();
            if (law && (law->proved || question.rules().cpp))
                return {std::move(driver), std::move(law)};
        } catch (const BadInput&) {
            // They do not.
        }
    }
    Driver driver(question, needs_grundy);
    std::optional<Law> law = driver.find();
    return {std::move(driver), std::move(law)};
}

LawFinding no_law(const LawQuestion& question, const char* why) {
    return {question, false, {}, {}, question.is_late() ? "The time limit was reached." : why};
}

}  // namespace

LawFinding seek_law(const LawQuestion& question, LawWishes wishes) {
    // Guesses about lists read the values of other positions off one search.
    if (question.start_sets_state() && !std::ranges::all_of(question.spans, &Span::is_integer)) {
        return no_law(question,
                      "No law of lists is sought where start changes globals; use parameters.");
    }
    std::optional<LawQuestion> of_parts;
    try {
        of_parts = question_about_a_part(question);
    } catch (const OutOfTime&) {
        return no_law(question, "");
    }
    LawFinding found{of_parts.value_or(question), of_parts.has_value()};
    auto [driver, law] = driven(found.question, found.of_parts);
    if (!law) {
        const bool is_blank = question.rules().cpp && driver.guesser().searched().empty();
        return no_law(question, is_blank ? "No point is both valid and small enough to search."
                                         : "No known shape of law fits the tables.");
    }
    found.law = driver.plainest(*law);
    remember_law(found.question, *found.law);
    const bool has_sums = question.rules().splits || question.outline().start_may_split;
    if (wishes.for_people && law->claim.kind == ClaimKind::grundy && !has_sums &&
        !law->periodicity) {
        std::optional<Law> wins = driver.who_wins();
        if (wins && wins->claim.kind != ClaimKind::grundy && (wins->proved || !law->proved)) {
            found.values = std::exchange(found.law, std::move(wins));
        }
    }
    if (wishes.certificate && found.law->proved && found.law->certificate.empty()) {
        found.law->certificate = driver.certificate(*found.law);
    }
    if (!found.of_parts) return found;
    found.law->account =
        "The game is a sum, so its Grundy value is the xor of those of its parts (Sprague-Grundy). "
        "For one part: " +
        found.law->account;
    if (std::optional<Law> of_sum = law_of_the_sum(question, *found.law)) {
        return {question, false, std::move(of_sum)};
    }
    return found;
}

}  // namespace grundy::app
