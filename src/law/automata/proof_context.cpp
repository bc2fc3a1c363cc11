#include "law/automata/proof_context.hpp"

#include <algorithm>

#include "law/automata/termination.hpp"

namespace grundy::app::automata {

ProofContext::ProofContext(GuardedGame guarded, Start first)
    : game(std::move(guarded)), start(std::move(first)) {
    classify();
    Translator& in_binary = translator(binary);
    ArrivalsByForm arrivals;
    for (const auto& [form, state] : game.states) {
        std::vector<Arrival>& own = arrivals[form];
        for (const Player player : {Player::left, Player::right}) {
            if (player == Player::right && !two_sided) continue;
            Node& node = nodes.emplace_back(Node{form, player});
            for (const GuardedMove& written : state.moves(player)) {
                const GuardedMove& move = node.moves.emplace_back(counting_up(in_binary, written));
                const Relation where = in_binary.condition(
                    and_(start.parameters, not_(ended(form)), move.scope.condition()));
                for (const Symbolic& part : move.parts) own.push_back({where, part});
            }
        }
    }
    const Arrival opening{in_binary.condition(start.condition), start.position};
    if (opening.where.is_empty()) throw Unsupported("the domain is empty");
    region = closed_region(game, in_binary, opening, arrivals);
    std::erase_if(nodes, [&](const Node& node) { return !region.contains(node.form); });
    std::vector<Step> steps;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        Node& node = nodes[index];
        node.index = index;
        std::erase_if(node.moves, [&](const GuardedMove& move) {
            return in_binary.condition(legal(node, move)).is_empty();
        });
        for (const GuardedMove& move : node.moves) {
            for (const Symbolic& part : move.parts) {
                steps.push_back({node.form, legal(node, move), part});
            }
        }
    }
    for (const auto& [form, box] : region) {
        require(in_binary, inside(form), game.states.at(form).obligations);
    }
    ranks = falling_ranks(game, in_binary, steps);
}

void ProofContext::classify() {
    if (game.scoring) throw Unsupported("it is a scoring game");
    two_sided = game.partizan;
    has_grundy_values = !game.partizan && !game.convention.misere;
    for (const auto& [form, state] : game.states) {
        for (const auto& [result, where] : state.results) {
            two_sided = two_sided || result == Result::left || result == Result::right;
            has_grundy_values = false;
        }
    }
    for (const GuardedMove& move : game.moves()) {
        has_grundy_values = has_grundy_values && !move.again;
        splits = splits || move.parts.size() != 1 || !move.copies.empty();
    }
    if (splits && !has_grundy_values) throw Unsupported("its sums have no Grundy values");
}

Translator& ProofContext::translator(Numeration numeration) const {
    return translators_.try_emplace(numeration, numeration).first->second;
}

std::vector<std::string> ProofContext::variables(const Symbolic& form) const {
    std::vector<std::string> names = game.states.at(form).variables();
    names.insert(names.end(), game.parameters.begin(), game.parameters.end());
    return names;
}

Term ProofContext::inside(const Symbolic& form) const {
    return and_(start.parameters, box_condition(region.at(form)));
}

Term ProofContext::ended(const Symbolic& form) const {
    Terms ends;
    for (const auto& [result, where] : game.states.at(form).results) ends.push_back(where);
    return or_(ends);
}

Term ProofContext::ends_in(const Node& node, Outcome outcome) const {
    Terms ends;
    for (const auto& [result, where] : game.states.at(node.form).results) {
        if (outcome_for(node.player, result) == outcome) ends.push_back(where);
    }
    return or_(ends);
}

Term ProofContext::legal(const Node& node, const GuardedMove& move) const {
    return and_(inside(node.form), not_(ended(node.form)), move.scope.condition());
}

const Node& ProofContext::after(const Node& node, const GuardedMove& move,
                                const Symbolic& part) const {
    return node_at(part, move.again ? node.player : opponent(node.player));
}

const Node& ProofContext::first_node(Player first) const { return node_at(start.position, first); }

const Node& ProofContext::node_at(const Symbolic& position, Player player) const {
    const Symbolic form = form_of(position, game.names);
    for (const Node& node : nodes) {
        if (node.form == form && (!two_sided || node.player == player)) return node;
    }
    throw std::logic_error("a move leaves the region");
}

}  // namespace grundy::app::automata
