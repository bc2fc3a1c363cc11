#include "engine/dense/flat_game.hpp"

#include <algorithm>

#include "engine/dense/job.hpp"

namespace grundy::app::dense {
namespace {

constexpr std::size_t max_forms = 16;
constexpr std::size_t max_flat_moves = 200;
constexpr std::int64_t max_nodes = 20'000;
/// g++ takes minutes over a lookup in a long table, spelt out.
constexpr std::int64_t max_condition_nodes = 1000;

constexpr const char* form_name = "#form";
constexpr const char* mover_name = "#mover";

/// `scope` with one more condition before all others, and one after.
Scope guarded_by(Scope scope, const Term& before, const Term& after = true) {
    scope.guard = and_(before, scope.guard);
    Term& last = scope.loops.empty() ? scope.guard : scope.loops.back().guard;
    last = and_(last, after);
    return scope;
}

Term condition_of(const GuardedState& state, Result wanted) {
    for (const auto& [result, when] : state.results) {
        if (result == wanted) return when;
    }
    return false;
}

/// Before anything walks it as a tree.
const FlatMove& of_modest_size(const FlatMove& move) {
    for (const Term& term : move.terms()) {
        if (term.size() > max_nodes) throw Unsupported("the rules are too long");
    }
    return move;
}

class Flattening {
public:
    Flattening(const GuardedGame& game, const FlatGame& flat) : game_(game), flat_(flat) {}

    void add_faults(const GuardedState& state, std::span<const std::string> integers,
                    std::vector<FlatMove>& faults) const {
        const std::vector<std::string> own = state.variables();
        for (const std::string& name : integers) {
            if (std::ranges::count(own, name) > 0) continue;
            faults.push_back({{and_(has_form(state), ne(var(name), 0)), {}}});
        }
        for (const Obligation& each : state.obligations) {
            const FlatMove fault{guarded_by(each.scope, has_form(state), not_(each.holds))};
            faults.push_back(tightened(of_modest_size(fault)));
        }
    }

    /// `result` is a loss, a draw or a win.
    [[nodiscard]] Term ending(Result result) const {
        const auto names = [&](const GuardedState& state, Result side, bool if_left_moves) {
            return and_(eq(var(mover_name), if_left_moves ? 0 : 1), condition_of(state, side));
        };
        Terms cases;
        for (const auto& [form, state] : game_.states) {
            Term found = condition_of(state, result);
            if (result != Result::draw) {
                found = or_(found, names(state, Result::left, result == Result::win),
                            names(state, Result::right, result != Result::win));
            }
            cases.push_back(and_(has_form(state), found));
        }
        return or_(cases);
    }

    void add_moves(const GuardedState& state, Player player, std::vector<FlatMove>& moves) const {
        const Term mover = game_.partizan ? Term(player == Player::left ? 0 : 1) : var(mover_name);
        const Term applies = and_(has_form(state), eq(var(mover_name), mover));
        for (const GuardedMove& move : state.moves(player)) {
            FlatMove flat{guarded_by(move.scope, applies), {}, move.again};
            for (const Symbolic& part : move.parts) {
                flat.parts.push_back(vector_of(part, move.again ? mover : 1 - mover));
            }
            moves.push_back(of_modest_size(flat));
        }
    }

private:
    [[nodiscard]] Term number_of(const GuardedState& state) const {
        return std::ranges::find(flat_.forms, state.form) - flat_.forms.begin();
    }

    [[nodiscard]] Term has_form(const GuardedState& state) const {
        return flat_.forms.size() > 1 ? eq(var(form_name), number_of(state)) : Term(true);
    }

    [[nodiscard]] Terms vector_of(const Symbolic& position, const Term& mover) const {
        Substitution values = game_.bind(position);
        values[form_name] = number_of(game_.state_of(position));
        values[mover_name] = mover;
        Terms vector;
        vector.reserve(flat_.variables.size());
        for (const std::string& name : flat_.variables) vector.push_back(values[name]);
        return vector;
    }

    const GuardedGame& game_;
    const FlatGame& flat_;
};

void require_short(const FlatGame& flat) {
    Terms terms(flat.endings.begin(), flat.endings.end());
    for (const std::vector<FlatMove>* moves : {&flat.moves, &flat.faults}) {
        for (const FlatMove& move : *moves) std::ranges::copy(move.terms(), back_inserter(terms));
    }
    Integer nodes;
    for (const Term& term : terms) nodes += term.size();
    if (flat.moves.size() + flat.faults.size() > max_flat_moves || nodes > max_nodes) {
        throw Unsupported("the rules are too long");
    }
    for (const Term& term : terms) {
        if (term.is_condition() && term.size() > max_condition_nodes) {
            throw Unsupported("a condition is too long");
        }
    }
}

}  // namespace

FlatGame::FlatGame(const GuardedGame& game) : parameters(game.parameters), sided(game.partizan) {
    OrderedSet<std::string> integers;
    for (const auto& [form, state] : game.states) {
        forms.push_back(form);
        for (const std::string& name : state.variables()) integers.insert(name);
        for (const auto& [result, when] : state.results) {
            sided = sided || result == Result::left || result == Result::right;
        }
    }
    variables = integers.values_container();
    if (forms.size() > 1) variables.emplace_back(form_name);
    if (sided) variables.emplace_back(mover_name);
    if (integers.empty() || variables.size() > max_axes || forms.size() > max_forms) {
        throw Unsupported("positions are not a few integers");
    }

    const Flattening flattening(game, *this);
    for (const auto& [form, state] : game.states) {
        flattening.add_faults(state, integers.values_container(), faults);
        flattening.add_moves(state, Player::left, moves);
        if (game.partizan) flattening.add_moves(state, Player::right, moves);
    }
    endings = {flattening.ending(Result::loss), flattening.ending(Result::draw),
               flattening.ending(Result::win)};
    moves = rolled(moves);
    for (FlatMove& move : moves) move = tightened(move);
    require_short(*this);
}

}  // namespace grundy::app::dense
