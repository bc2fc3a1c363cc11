#include "law/claim.hpp"

#include "term/data_operations.hpp"
#include "term/printing.hpp"
#include "term/sequences.hpp"

namespace grundy::app {

std::string_view to_string(ClaimKind kind) {
    constexpr std::array<std::string_view, 4> names{"wins", "outcome", "grundy", "score"};
    return names.at(static_cast<std::size_t>(kind));
}

std::optional<Integer> coded_value(ClaimKind kind, const Evaluation& evaluation) {
    switch (kind) {
        case ClaimKind::wins: return evaluation.outcome == Outcome::win ? 1 : 0;
        case ClaimKind::outcome: return static_cast<std::int64_t>(evaluation.outcome);
        case ClaimKind::grundy:
            if (!evaluation.grundy) return std::nullopt;
            return Integer::of(*evaluation.grundy);
        case ClaimKind::score: break;
    }
    if (evaluation.score.is_none()) return std::nullopt;
    return Integer::of(evaluation.score);
}

Term returned_value(ClaimKind kind, const Integer& code) {
    if (kind == ClaimKind::wins) return code != 0;
    if (kind != ClaimKind::outcome) return code;
    return text_term(std::string(to_string(static_cast<Outcome>(code.clamped()))));
}

Claim Claim::of(ClaimKind kind, std::vector<std::string> arguments, Block body, Module helpers) {
    Claim claim{kind, std::move(arguments), std::move(helpers)};
    claim.module.push_back(
        {claim.function(), claim.arguments, with_terms(std::move(body), with_indexing)});
    return claim;
}

std::string Claim::source() const { return to_python(module); }

Module Claim::as_helper(const std::string& name) const {
    return renamed(module, function(), unused_name(name, names_in(module)));
}

ClaimFunction::ClaimFunction(const Claim& claim, const std::vector<std::string>& names,
                             const Value& known)
    : kind_(claim.kind), interpreter_(claim.module) {
    const auto value_of = [&](const std::string& name, std::size_t place, auto& given) {
        if (const auto found = std::ranges::find(names, name); found != names.end()) {
            given.emplace_back(place, found - names.begin());
        }
        const Value* const value = known.find(name);
        return value != nullptr ? Datum::of(*value) : Datum();
    };
    for (const std::string& name : claim.arguments) {
        arguments_.push_back(value_of(name, arguments_.size(), given_arguments_));
    }
    for (std::size_t i = 0; i < interpreter_.globals().size(); ++i) {
        interpreter_.set_global(i, value_of(interpreter_.globals()[i], i, given_globals_));
    }
}

ClaimFunction::ClaimFunction(const Claim& claim, const LawQuestion& question)
    : ClaimFunction(claim, question.names(), known_values(question)) {}

std::optional<Integer> ClaimFunction::operator()(std::span<const Datum> values) {
    for (const auto& [place, from] : given_arguments_) arguments_[place] = values[from];
    for (const auto& [place, from] : given_globals_) interpreter_.set_global(place, values[from]);
    try {
        const Datum value = interpreter_.call(arguments_);
        if (kind_ == ClaimKind::wins) return is_truthy(value) ? 1 : 0;
        if (kind_ != ClaimKind::outcome) return integer_in(value);
        for (const Outcome outcome : {Outcome::loss, Outcome::draw, Outcome::win}) {
            if (value.is_word() && value.text() == to_string(outcome)) {
                return static_cast<std::int64_t>(outcome);
            }
        }
        return std::nullopt;
    } catch (const Undefined&) {
        return std::nullopt;
    }
}

Value known_values(const LawQuestion& question) {
    return merged(question.rules().parameters, question.fixed)
        .set("mover", to_string(question.first));
}

const SearchedPoint* first_error(const LawQuestion& question, const Claim& claim,
                                 std::span<const SearchedPoint> rows) {
    ClaimFunction claimed(claim, question);
    for (const SearchedPoint& row : rows) {
        const std::optional<Integer> value = claimed(row.point);
        if (!value || value != coded_value(claim.kind, row.evaluation)) return &row;
    }
    return nullptr;
}

}  // namespace grundy::app
