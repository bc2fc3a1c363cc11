#include "law/portfolio/guesser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "law/guess/integer_sampler.hpp"
#include "law/guess/learners.hpp"
#include "law/guess/region.hpp"
#include "law/guess/rivals.hpp"
#include "law/guess/thin_evidence.hpp"
#include "law/guess/tidy.hpp"
#include "law/structure/structure.hpp"
#include "term/rewriting.hpp"
#include "term/sequences.hpp"

namespace grundy::app::guess {
namespace {

constexpr std::size_t candidates_for_rivals = 3'000;
constexpr std::size_t max_telling_points = 80;

/// The same game, asked about every position of the region.
LawQuestion about_positions(LawQuestion question, const std::vector<Span>& region) {
    const RulesFile& rules = question.rules();
    std::erase_if(question.spans, [&](const Span& span) { return !rules.is_parameter(span.name); });
    // Where play starts is no longer the question, so a bound in terms of it is dropped.
    const auto speaks_of_start = [&](const std::optional<Term>& end) {
        return end && !std::ranges::all_of(variables(*end), [&](const std::string& name) {
                   return rules.is_parameter(name);
               });
    };
    for (Span& span : question.spans) {
        if (speaks_of_start(span.low)) span.low = 1;
        if (speaks_of_start(span.high)) span.high.reset();
    }
    question.spans.insert(question.spans.end(), region.begin(), region.end());
    question.fixed = rules.parameters_among(question.fixed);
    return question;
}

}  // namespace

/// The rows of one question, and the formulas that have been found from them.
class Guesser::Tables {
public:
    explicit Tables(const LawQuestion& question) {
        if (std::ranges::all_of(question.spans, &Span::is_integer)) {
            auto own = std::make_unique<IntegerSampler>(question);
            integers_ = own.get();
            sampler_ = std::move(own);
        } else {
            sampler_ = structure::make_sampler(question);
        }
    }

    [[nodiscard]] Sampler& sampler() const { return *sampler_; }
    [[nodiscard]] bool has_thin_guess() const { return has_thin_guess_; }

    std::optional<Formula> formula(ClaimKind kind, bool thorough) {
        const std::pair key(kind, thorough);
        if (!formulas_.contains(key)) formulas_.emplace(key, learnt(evidence(kind), thorough));
        const std::optional<Formula>& found = formulas_.at(key);
        return found || kind != ClaimKind::wins || !thorough ? found : wins_by_grundy_term();
    }

    bool search_farthest() {
        sampler_->level(Level::far);
        const auto refuted = std::erase_if(formulas_, [&](const auto& entry) {
            return entry.second && is_refuted(*entry.second, evidence(entry.first.first));
        });
        return refuted > 0;
    }

private:
    Evidence& evidence(ClaimKind kind) {
        return evidence_.try_emplace(kind, sampler_->evidence(kind)).first->second;
    }

    [[nodiscard]] std::optional<Formula> wins_by_grundy_term() const {
        for (const auto& [key, formula] : formulas_) {
            if (key.first != ClaimKind::grundy || !formula || formula->is_recursive()) continue;
            if (const std::optional<Term> term = formula->term()) {
                return Formula::of({ne(*term, 0), formula->cost + 1}, formula->helpers);
            }
        }
        return std::nullopt;
    }

    std::optional<Formula> learnt(Evidence& evidence, bool thorough) {
        if (evidence.rows(Level::fit).empty()) return std::nullopt;
        if (integers_ == nullptr) return structure::find_formula(*sampler_, evidence, thorough);
        std::optional<Formula> found =
            thorough ? thorough_formula(evidence) : quick_formula(evidence);
        if (!integers_->is_thin()) return found;
        if (found && !is_plain_enough(*found, evidence)) found.reset();
        if (!found && thorough) found = plain_formula(evidence);
        has_thin_guess_ = has_thin_guess_ || found;
        return found;
    }

    /// Its errors are learnt from.
    bool is_refuted(const Formula& formula, Evidence& evidence) {
        FormulaFunction function(formula, evidence.kind(), evidence.names());
        const std::vector<SearchedPoint>& rows = sampler_->searched();
        const std::span<const SearchedPoint> far = sampler_->level(Level::far);
        const std::size_t first = far.data() - rows.data();
        if (integers_ != nullptr) {
            integers_->search_beyond(telling_points(function, evidence.names(), rows,
                                                    integers_->points_beyond(candidates_for_rivals),
                                                    max_telling_points));
        }
        // A recurrence is slow, and the caller tests every row in the end.
        const std::size_t step = formula.is_recursive() ? (rows.size() - first) / 1'000 + 1 : 1;
        int errors = 0;
        for (std::size_t i = first; i < rows.size() && errors < 12; i += step) {
            const std::optional<Integer> value = coded_value(evidence.kind(), rows[i].evaluation);
            if (!value || !value->is_small() || *value == function(rows[i].point)) continue;
            evidence.add_counterexample(rows[i].point, value->clamped());
            ++errors;
        }
        return errors > 0;
    }

    std::unique_ptr<Sampler> sampler_;
    IntegerSampler* integers_ = nullptr;
    std::map<ClaimKind, Evidence> evidence_;
    std::map<std::pair<ClaimKind, bool>, std::optional<Formula>> formulas_;
    bool has_thin_guess_ = false;
};

Guesser::Guesser(LawQuestion question)
    : question_(std::move(question)), tables_(std::make_shared<Tables>(question_)) {}

Guesser Guesser::of_outcomes() const {
    Guesser other = *this;
    other.question_.outcome_only = true;
    return other;
}

std::vector<ClaimKind> Guesser::kinds() {
    const std::span<const SearchedPoint> rows = tables_->sampler().level(Level::fit);
    if (question_.rules().scoring) return {ClaimKind::score};
    bool has_values = !question_.outcome_only;
    for (const SearchedPoint& row : rows) {
        if (row.evaluation.outcome == Outcome::draw) return {ClaimKind::outcome};
        has_values = has_values && row.evaluation.grundy;
    }
    if (has_values) return {ClaimKind::grundy, ClaimKind::wins};
    return {ClaimKind::wins};
}

std::optional<Claim> Guesser::claim(ClaimKind kind, bool thorough) {
    const std::optional<Formula> formula = tables_->formula(kind, thorough);
    if (!formula) return std::nullopt;
    return as_claim(*formula, kind, question_.names(), question_.rules().parameters.keys());
}

void Guesser::for_each_whole_claim(
    ClaimKind kind, const std::function<bool(const Claim&, const std::vector<Span>&)>& visit) {
    const RulesFile& rules = question_.rules();
    const auto is_parameter = [&](const std::string& name) { return rules.is_parameter(name); };
    if (std::ranges::any_of(rules.position_names, is_parameter)) return;
    const std::optional<std::vector<Span>> region = reached_region(tables_->sampler());
    if (!region) return;
    LawQuestion whole = about_positions(question_, *region);
    whole.first = Player::left;
    Tables for_left(whole);
    whole.first = Player::right;
    Tables for_right(whole);
    for (const bool thorough : {false, true}) {
        std::optional<Formula> formula = for_left.formula(kind, thorough);
        if (!formula) continue;
        std::vector<std::string> names = whole.names();
        if (rules.partizan || rules.scoring) {
            std::optional<Formula> other = for_right.formula(kind, false);
            if (!other && thorough) other = for_right.formula(kind, true);
            if (!other || other->is_recursive() || formula->is_recursive()) continue;
            formula = branch({eq(var("mover"), text_term("left")), 3}, *formula, *other);
            names.emplace_back("mover");
        }
        if (!visit(as_claim(*formula, kind, names, rules.parameters.keys()), *region)) return;
    }
}

bool Guesser::search_farthest() { return tables_->search_farthest(); }

const std::vector<SearchedPoint>& Guesser::searched() const {
    return tables_->sampler().searched();
}

bool Guesser::is_complete() const { return tables_->sampler().is_complete(); }

std::string Guesser::caveat() const {
    if (!tables_->has_thin_guess()) return "";
    return fmt::format(
        "The evidence is thin: only {} starts were small enough to search, and this is just the "
        "plainest law that fits them.",
        searched().size());
}

}  // namespace grundy::app::guess
