#include "engine/guarded/prepared.hpp"

namespace grundy::app {
namespace {

std::optional<IntegerFunction> prepared_guard(const Term& guard,
                                              const std::vector<std::string>& names) {
    if (guard.is_true()) return std::nullopt;
    return IntegerFunction(guard, names);
}

bool reads(const Term& term, const std::string& name) {
    return std::ranges::count(variables(term), name) > 0;
}

/// Whether it is a + b * name, where a and b do not read the name.
bool is_linear_in(const Term& term, const std::string& name) {
    if (term.is(Op::variable) || !reads(term, name)) return true;
    const auto is_linear = [&](const Term& operand) { return is_linear_in(operand, name); };
    const bool scales =
        term.is(Op::multiply) && !(reads(term.arg(0), name) && reads(term.arg(1), name));
    return (scales || term.is(Op::add) || term.is(Op::subtract) || term.is(Op::negate)) &&
           std::ranges::all_of(term.args(), is_linear);
}

}  // namespace

PreparedScope::PreparedScope(const Scope& scope, std::vector<std::string> names)
    : names_(std::move(names)), guard_(prepared_guard(scope.guard, names_)) {
    for (const Loop& loop : scope.loops) {
        loops_.push_back({{loop.low, names_}, {loop.high, names_}, std::nullopt});
        names_.push_back(loop.name);
        loops_.back().guard = prepared_guard(loop.guard, names_);
    }
    inner_slot_ = loops_.empty() ? names_.size() : names_.size() - 1;
}

std::int64_t PreparedScope::turns_between(std::int64_t low, std::int64_t high) {
    std::int64_t turns = 0;
    if (__builtin_sub_overflow(high, low, &turns) || __builtin_add_overflow(turns, 1, &turns)) {
        throw NativeGaveUp("a loop is too long");
    }
    return turns;
}

PreparedObligations::PreparedObligations(const std::vector<Obligation>& obligations,
                                         const std::vector<std::string>& names)
    : frame_size_(names.size()) {
    obligations_.reserve(obligations.size());
    for (const Obligation& each : obligations) {
        PreparedScope scope(each.scope, names);
        IntegerFunction condition(each.holds, scope.names());
        frame_size_ = std::max(frame_size_, scope.frame_size());
        obligations_.emplace_back(std::move(scope), std::move(condition));
    }
}

void PreparedObligations::require(std::int64_t* frame, const TurnCounter& count) const {
    for (const auto& each : obligations_) {
        each.first.for_each_run(frame, count, [&](std::int64_t low, std::int64_t high) {
            each.first.for_each_turn(frame, low, high, [&](std::int64_t /*turn*/) {
                if (small_value(each.second, frame) == 0) {
                    throw NativeGaveUp("the guarded moves say nothing here");
                }
            });
        });
    }
}

PreparedMove::PreparedMove(const GuardedMove& move, const std::vector<std::string>& names)
    : scope_(move.scope, names), is_linear_(!move.scope.loops.empty()) {
    for (const Symbolic& part : move.parts) {
        for (const Term& term : part.integers()) {
            integers_.emplace_back(term, scope_.names());
            is_linear_ = is_linear_ && is_linear_in(term, scope_.names().back());
        }
    }
    copies_.reserve(move.copies.size());
    for (const Term& term : move.copies) copies_.emplace_back(term, scope_.names());
    if (move.gain) gain_.emplace(*move.gain, scope_.names());
}

bool PreparedMove::find_steps(std::int64_t* frame, std::int64_t low, std::int64_t high,
                              Values& values) const {
    values.first.resize(integers_.size());
    values.step.resize(integers_.size());
    for (std::size_t i = 0; i < integers_.size(); ++i) {
        std::int64_t last = 0;
        std::int64_t change = 0;
        scope_.set(frame, low);
        if (!integers_[i].small(frame, values.first[i])) return false;
        scope_.set(frame, high);
        if (!integers_[i].small(frame, last)) return false;
        if (__builtin_sub_overflow(last, values.first[i], &change)) return false;
        values.step[i] = change / (high - low);
    }
    return true;
}

}  // namespace grundy::app
