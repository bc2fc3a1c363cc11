#include "law/portfolio/confirmation.hpp"

#include <fmt/core.h>

#include "engine/check_record.hpp"
#include "law/portfolio/advice.hpp"
#include "rules/probes.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t max_confirmed_points = 600;
constexpr std::size_t max_printed_points = 60;
constexpr Work confirming_work = 200'000;
constexpr Work confirming_work_of_one = 40'000;
constexpr std::size_t max_too_large = 2;
constexpr std::uint64_t branch_steps = 6000;

/// The easiest third of `count`, and the rest at gaps that grow.
std::vector<const SearchedPoint*> spread_over(const std::vector<SearchedPoint>& rows,
                                              std::size_t count) {
    std::vector<const SearchedPoint*> chosen;
    const std::size_t easiest = std::min(rows.size(), rows.size() <= count ? count : count / 3);
    const std::size_t later = rows.size() <= count ? 0 : count - easiest;
    chosen.reserve(easiest + later);
    for (std::size_t i = 0; i < easiest; ++i) chosen.push_back(&rows[i]);
    for (std::size_t i = 1; i <= later; ++i) {
        const std::size_t gaps = (rows.size() - count) * i * i / (later * later);
        chosen.push_back(&rows[easiest + i - 1 + gaps]);
    }
    return chosen;
}

Value::Items values_at_each(const LawQuestion& question,
                            const std::vector<const SearchedPoint*>& rows, const Value& known) {
    Value::Items all;
    all.reserve(rows.size());
    for (const SearchedPoint* row : rows)
        all.push_back(merged(known, question.values_at(row->point)));
    return all;
}

/// Rows that were searched for outcomes alone tell only whether a Grundy value is 0.
bool fits_row(const LawQuestion& question, ClaimKind kind, const std::optional<Integer>& claimed,
              const Evaluation& found) {
    if (!claimed) return false;
    if (question.outcome_only && kind == ClaimKind::grundy && !found.grundy) {
        return found.outcome == (*claimed != 0 ? Outcome::win : Outcome::loss);
    }
    return claimed == coded_value(kind, found);
}

void report_unused(const LawQuestion& question, std::string_view what, const std::string& where) {
    question.settings().report_fault(
        fault_report(fmt::format("{} at {}, and is not used", what, where)));
}

}  // namespace

bool agrees_with_search(const LawQuestion& question, const Claim& claim,
                        const std::vector<SearchedPoint>& rows) {
    ClaimFunction claimed(claim, question);
    const auto misfit = std::ranges::find_if(rows, [&](const SearchedPoint& row) {
        return !fits_row(question, claim.kind, claimed(row.point), row.evaluation);
    });
    const SearchedPoint* wrong = misfit == rows.end() ? nullptr : &*misfit;
    std::vector<SearchedPoint> own;
    if (wrong == nullptr) {
        const std::vector<const SearchedPoint*> chosen = spread_over(rows, max_confirmed_points);
        const Oracle::Query query{question.first, claim.kind != ClaimKind::grundy,
                                  confirming_work_of_one};
        const std::vector<Oracle::Row> found = question.reference().evaluate_all(
            values_at_each(question, chosen, Value::dict()), query, confirming_work, max_too_large);
        for (std::size_t i = 0; i < found.size(); ++i) {
            if (found[i].status != Oracle::Row::Status::solved) continue;
            own.push_back({chosen[i]->point, found[i].evaluation});
        }
        wrong = first_error(question, claim, own);
    }
    if (wrong != nullptr) {
        report_unused(question, "a law that it proved differs from a search",
                      describe_values(question.values_at(wrong->point)));
    }
    return wrong == nullptr;
}

bool prints_faithfully(const LawQuestion& question, const Claim& claim,
                       const std::vector<SearchedPoint>& rows) {
    const std::vector<const SearchedPoint*> chosen = spread_over(rows, max_printed_points);
    const auto values =
        python::claimed_values(question.worker(), claim.source(), to_string(claim.kind),
                               claim.arguments, question.rules().parameters.keys(),
                               values_at_each(question, chosen, known_values(question)));
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (fits_row(question, claim.kind, values.at(i), chosen[i]->evaluation)) continue;
        report_unused(question, "a law means something else in CPython",
                      describe_values(question.values_at(chosen[i]->point)));
        return false;
    }
    return true;
}

bool follows_from_moves(const LawQuestion& question, Law law,
                        const std::vector<SearchedPoint>& rows) {
    if (rows.empty()) return true;
    const Value values =
        question.values_at(rows[std::min<std::size_t>(rows.size(), 200) - 1].point);
    const std::shared_ptr<Game> game = question.reference().game(values);
    law.closed = false;
    Adviser adviser(*game, question, law);
    for (const Probe& probe :
         probe_rules(*game, game->start(values), question.first, {0, 0, branch_steps})) {
        if (probe.raises || probe.mover != question.first || !adviser.contradicts(probe)) continue;
        report_unused(question, "a law that it proved does not follow from the moves",
                      question.rules().describe(probe.position));
        return false;
    }
    return true;
}

}  // namespace grundy::app
