#include "law/automata/induction.hpp"

#include <fmt/format.h>

#include "law/automata/ostrowski.hpp"

namespace grundy::app::automata {
namespace {

constexpr const char* lower_track = "#lower";

Relation xor_of_grades(const Relation& left, const Relation& right) {
    Relation bits = arithmetic::bitwise({0, 1, 1, 0}, "#left", "#right", grade_track);
    bits = (bits & left.rename(grade_track, "#left")).exists("#left");
    return (bits & right.rename(grade_track, "#right")).exists("#right");
}

}  // namespace

std::size_t Values::states() const {
    std::size_t total = 0;
    for (const Relation& relation : relations) total += relation.states();
    return total;
}

std::string Values::argument() const {
    return fmt::format(
        "An automaton of {} state{} reads the digits in {}. Automata for the moves show that, for "
        "all sizes, {}.",
        states(), states() == 1 ? "" : "s", numeration.name(),
        coding == Coding::outcome
            ? "a position wins exactly when some move leaves the opponent a loss"
            : "no move keeps the Grundy value and every lower value is one move away");
}

Relation graded(const Relation& relation, const Integer& grade) {
    return (relation & arithmetic::exactly(relation.numeration(), grade_track, grade))
        .exists(grade_track);
}

bool Induction::holds() {
    for (const Node& node : context_->nodes) {
        if (!(values_.coding == Coding::outcome ? outcomes_hold(node) : mex_holds(node))) {
            return false;
        }
    }
    const Numeration numeration = values_.numeration;
    if (!numeration.is_base() &&
        !is_addition(arithmetic::equal(numeration, {{"x", 1}, {"y", 1}, {"z", -1}}, 0))) {
        throw std::logic_error("the adder for " + numeration.name() + " is wrong");
    }
    return true;
}

bool Induction::is_proved() {
    try {
        return holds();
    } catch (const Unsupported&) {
        return false;
    } catch (const TooLarge&) {
        return false;
    }
}

Translator& Induction::translator() const { return context_->translator(values_.numeration); }

Relation Induction::choices(const Node& node, std::size_t move, int grade) {
    const auto key = std::tuple(node.index, move, grade);
    if (const auto found = choices_.find(key); found != choices_.end()) return found->second;
    const GuardedMove& made = node.moves.at(move);
    const Relation legal = translator().condition(context_->legal(node, made));
    const Relation led = values_.coding == Coding::outcome ? outcome_after(node, made, grade)
                                                           : sum_after(node, made);
    return choices_.emplace(key, legal & led).first->second;
}

Relation Induction::options(const Node& node, int grade) {
    Tracks kept = context_->variables(node.form);
    kept.emplace_back(grade_track);
    Relation found = nothing(values_.numeration);
    for (std::size_t move = 0; move < node.moves.size(); ++move) {
        found |= choices(node, move, grade).only(kept);
    }
    return found;
}

/// Every position has a value, no option has it, and each lower one is an option's.
bool Induction::mex_holds(const Node& node) {
    const Numeration numeration = values_.numeration;
    const Relation inside = translator().condition(context_->inside(node.form));
    const Relation own = values_.relations.at(node.index) & inside;
    Relation lower = translator().condition(var(lower_track) < var(grade_track));
    if (values_.coding == Coding::power) {
        lower &= arithmetic::place_value(numeration, lower_track);
        if (!(own - arithmetic::place_value(numeration, grade_track)).is_empty()) return false;
    }
    if (!(inside - own.exists(grade_track)).is_empty()) return false;
    const Relation reached = options(node, 0);
    if (!(own & reached).is_empty()) return false;
    const Relation below = (own & lower).exists(grade_track).rename(lower_track, grade_track);
    return (below - reached).is_empty();
}

bool Induction::outcomes_hold(const Node& node) {
    const auto where = [&](const Term& term) { return translator().condition(term); };
    const Relation inside = where(context_->inside(node.form));
    Relation wins = options(node, 0) | where(context_->ends_in(node, Outcome::win));
    if (context_->game.convention.misere) {
        Relation stuck = inside - where(context_->ended(node.form));
        for (const GuardedMove& move : node.moves) {
            stuck -= where(context_->legal(node, move)).only(context_->variables(node.form));
        }
        wins |= stuck;
    }
    const Relation draws =
        (options(node, 1) | where(context_->ends_in(node, Outcome::draw))) - wins;
    const Relation& own = values_.relations.at(node.index);
    const Relation wrong = (graded(own, 1) ^ draws) | (graded(own, 0) ^ (inside - wins - draws));
    return (wrong & inside).is_empty();
}

Relation Induction::outcome_after(const Node& node, const GuardedMove& move, int grade) const {
    if (move.parts.size() != 1 || !move.copies.empty()) {
        throw Unsupported("the outcome of a sum needs Grundy values");
    }
    const Symbolic& part = move.parts[0];
    const Relation& relation = values_.relations.at(context_->after(node, move, part).index);
    const Relation good = move.again && grade == 0 ? ~(graded(relation, 0) | graded(relation, 1))
                                                   : graded(relation, grade);
    if (good.is_empty()) return nothing(values_.numeration);
    return translator().at(good, context_->game.bind(part));
}

Relation Induction::sum_after(const Node& node, const GuardedMove& move) const {
    const Relation zero = arithmetic::exactly(values_.numeration, grade_track,
                                              values_.coding == Coding::power ? 1 : 0);
    Relation total = zero;
    for (std::size_t index = 0; index < move.parts.size(); ++index) {
        const Symbolic& part = move.parts[index];
        const Term even = move.copies.empty() ? Term(false) : eq(move.copies[index] % 2, 0);
        const Relation& relation = values_.relations.at(context_->after(node, move, part).index);
        Relation value = translator().at(relation, context_->game.bind(part));
        if (!even.is_false()) {
            const Relation cancels = translator().condition(even);
            value = (value - cancels) | (zero & cancels);
        }
        if (index > 0 && (values_.numeration != binary || values_.coding != Coding::number)) {
            throw Unsupported("only automata in base 2 take the xor of Grundy values");
        }
        total = index > 0 ? xor_of_grades(total, value) : value;
    }
    return total;
}

}  // namespace grundy::app::automata
