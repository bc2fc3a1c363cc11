#include "law/guess/formula_function.hpp"

#include <algorithm>

#include "law/guess/tidy.hpp"
#include "term/rewriting.hpp"

namespace grundy::app::guess {
namespace {

constexpr std::int64_t max_steps_of_recurrence = 2'000;
constexpr std::int64_t max_steps_of_formula = 2'000'000;

Term with_coded_outcome(const Term& returned) {
    for (std::int64_t code = 0; code < 3; ++code) {
        if (returned == returned_value(ClaimKind::outcome, code)) return code;
    }
    return returned;
}

/// What the block returns, if it has only assignments and branches that return.
std::optional<Term> returned_term(std::span<const Instruction> block, Substitution named) {
    using Kind = Instruction::Kind;
    for (; !block.empty(); block = block.subspan(1)) {
        const Instruction& first = block.front();
        if (first.kind == Kind::comment) continue;
        const Term value = substitute(first.value, named);
        if (first.kind == Kind::return_) return with_coded_outcome(value);
        if (first.kind == Kind::if_ && first.otherwise.empty()) {
            const std::optional<Term> then = returned_term(first.body, named);
            const std::optional<Term> otherwise = returned_term(block.subspan(1), named);
            if (!then || !otherwise) return std::nullopt;
            return Term(Op::if_, {value, *then, *otherwise});
        }
        if (first.kind != Kind::assign || !first.target.is(Op::variable)) return std::nullopt;
        named[first.target.name()] = value;
    }
    return std::nullopt;
}

bool is_over_integers(const Term& term, const std::vector<std::string>& names) {
    return std::ranges::all_of(subterms(term), [&](const Term& node) {
        if (node.is(Op::variable)) return std::ranges::find(names, node.name()) != names.end();
        return node.is_constant() || (Op::add <= node.op() && node.op() <= Op::if_);
    });
}

}  // namespace

FormulaFunction::FormulaFunction(const Formula& formula, ClaimKind kind,
                                 std::vector<std::string> names)
    : names_(std::move(names)),
      claim_(as_claim(formula, kind, names_, {})),
      is_recursive_(formula.is_recursive()),
      term_(returned_term(claim_.module.back().body, {})),
      operands_(names_.size()) {
    if (term_ && is_over_integers(*term_, names_)) {
        small_.emplace(*term_, names_);
    } else {
        term_.reset();
    }
}

std::int64_t FormulaFunction::operator()(const Case& point) {
    bool is_small = small_.has_value();
    for (std::size_t i = 0; is_small && i < point.size(); ++i) {
        is_small = point[i].is_integer() && point[i].integer().is_small();
        if (is_small) operands_[i] = point[i].integer().clamped();
    }
    if (std::int64_t value = 0; is_small && small_->small(operands_.data(), value)) {
        return claim_.kind == ClaimKind::wins && value != 0 ? 1 : value;
    }
    if (!general_) {
        general_.emplace(claim_, names_, Value::dict());
        general_->limit_steps(is_recursive_ ? max_steps_of_recurrence : max_steps_of_formula);
    }
    const std::optional<Integer> value = (*general_)(point);
    return value && value->is_small() ? value->clamped() : no_value;
}

}  // namespace grundy::app::guess
