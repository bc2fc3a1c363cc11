#include "law/periodic/reach.hpp"

#include <algorithm>
#include <numeric>

namespace grundy::app::periodic {
namespace {

using automata::binary;
using automata::Node;
using automata::ProofContext;
using automata::Relation;
using automata::Translator;
using automata::value_track;

constexpr std::int64_t largest_step = 2520;
constexpr std::int64_t largest_constant = 1'000'000;
constexpr std::size_t max_parts = 3;

/// A threshold or a reach. No table could be so long as the limit.
std::int64_t table_length(const Integer& number) {
    if (number > std::int64_t{1} << 40) throw TooLarge("the rules' constants are too large");
    return number.clamped();
}

/// A common multiple of the moduli in the rules.
std::int64_t step_of(const ProofContext& context) {
    Terms terms;
    for (const Node& node : context.nodes) {
        terms.push_back(context.ended(node.form));
        for (const GuardedMove& move : node.moves) {
            terms.push_back(move.scope.condition());
            for (const Term& term : automata::part_integers(move)) terms.push_back(term);
        }
    }
    std::int64_t step = 1;
    for (const Term& term : subterms(terms)) {
        if (abs(term.value()) > largest_constant) {
            throw Unsupported("the rules' constants are too large for a table");
        }
        if (!term.is(Op::modulo) && !term.is(Op::bit_and)) continue;
        const Term& modulus = term.arg(1);
        if (!modulus.is(Op::integer) || modulus.value() == 0) continue;
        step =
            std::lcm(step, term.is(Op::modulo) ? modulus.value().clamped()
                                               : std::int64_t{1} << modulus.value().bit_length());
        if (step > largest_step) throw Unsupported("the rules' moduli are too large for a table");
    }
    return step;
}

std::int64_t reach_of(const ProofContext& context, const Node& node, const GuardedMove& move,
                      const std::string& name) {
    Translator& translator = context.translator(binary);
    Term left;
    for (const Symbolic& part : move.parts) left = left + context.game.bind(part).at(name);
    const Relation taken = translator.condition(context.legal(node, move)) &
                           translator.equals(value_track, var(name) - left);
    const std::optional<Integer> most = automata::arithmetic::largest(taken.only({value_track}));
    if (!most) throw Unsupported("a move can lower " + name + " by any amount");
    return table_length(*most);
}

std::string part_track(std::size_t part, const std::string& name) {
    return "#part " + std::to_string(part) + " " + name;
}

/// Between a position and the parts left from it.
struct PartsRelation {
    Relation relation;
    std::size_t parts;
};

Relation parts_relation(const ProofContext& context, const Node& node, const GuardedMove& move,
                        const std::vector<std::size_t>& order) {
    Translator& translator = context.translator(binary);
    Relation relation = translator.condition(context.legal(node, move));
    for (std::size_t index = 0; index < order.size(); ++index) {
        for (const auto& [name, term] : context.game.bind(move.parts[order[index]])) {
            relation &= translator.equals(part_track(index, name), term);
        }
    }
    return relation.exists_all(automata::loop_names(move));
}

/// Those of the results, which have no parts, and of the moves.
///
/// Splits into the same forms are taken together and in every order, as rules often list a split
/// only with its smaller part first.
std::vector<PartsRelation> relations_of(const ProofContext& context, const Node& node) {
    std::vector<PartsRelation> found;
    for (const auto& [result, where] : context.game.states.at(node.form).results) {
        const Term end = and_(context.inside(node.form), where);
        found.push_back({context.translator(binary).condition(end), 0});
    }
    OrderedMap<Symbolic, std::size_t> splits;
    for (const GuardedMove& move : node.moves) {
        std::vector<std::size_t> order(move.parts.size());
        std::iota(order.begin(), order.end(), 0);
        if (order.empty()) continue;
        if (order.size() == 1 || !move.copies.empty()) {
            found.push_back({parts_relation(context, node, move, order), order.size()});
            continue;
        }
        do {
            Symbolic::Items forms;
            forms.reserve(order.size());
            for (const std::size_t i : order) {
                forms.push_back(form_of(move.parts[i], context.game.names));
            }
            const auto [place, is_new] = splits.emplace(Symbolic::tuple(forms), found.size());
            if (is_new) found.push_back({automata::nothing(binary), order.size()});
            found[place->second].relation |= parts_relation(context, node, move, order);
        } while (std::next_permutation(order.begin(), order.end()));
    }
    return found;
}

/// The least threshold for hypothesis 2, or for 3 if there are no parts.
std::int64_t threshold_of(const ProofContext& context, const PartsRelation& moves,
                          const std::string& name, std::int64_t step) {
    std::int64_t threshold = 0;
    for (std::size_t index = 0; index < std::max<std::size_t>(moves.parts, 1); ++index) {
        const std::string track = moves.parts == 0 ? name : part_track(index, name);
        const Substitution shift{{name, var(name) + step}, {track, var(track) + step}};
        const Relation differing =
            moves.relation ^ context.translator(binary).at(moves.relation, shift);
        const std::optional<Integer> last = automata::arithmetic::largest(differing.only({track}));
        if (!last) throw Unsupported("the rules do not look the same at all large " + name);
        threshold = std::max(threshold, table_length(*last + 1));
    }
    return threshold;
}

}  // namespace

std::vector<std::string> long_variables(const ProofContext& context) {
    std::vector<std::vector<std::string>> found;
    for (const auto& [form, box] : context.region) {
        std::vector<std::string>& names = found.emplace_back();
        for (const auto& [name, interval] : box) {
            if (!interval.high) names.push_back(name);
        }
    }
    if (!context.game.parameters.empty() || found.at(0).empty() ||
        std::ranges::count(found, found[0]) != std::ssize(found)) {
        throw Unsupported("periods need fixed parameters and the same unbounded arguments");
    }
    return found[0];
}

Reaches establish(const ProofContext& context) {
    const std::vector<std::string> names = long_variables(context);
    std::size_t parts = 1;
    for (const Node& node : context.nodes) {
        for (const GuardedMove& move : node.moves) {
            parts = std::max(parts, move.parts.size());
            for (const Term& count : move.copies) {
                if (!count.is(Op::integer)) throw Unsupported("the number of parts varies");
            }
        }
    }
    if (parts > (names.size() == 1 ? max_parts : 1)) {
        throw Unsupported("a move leaves too many parts");
    }
    const std::int64_t step = step_of(context);
    Reaches reaches;
    for (const std::string& name : names) {
        Reach own{step, 1, 0, static_cast<std::int64_t>(parts)};
        for (const Node& node : context.nodes) {
            const Integer& low = context.region.at(node.form).at(name).low;
            own.threshold = std::max(own.threshold, table_length(low));
            for (const GuardedMove& move : node.moves) {
                own.reach = std::max(own.reach, reach_of(context, node, move, name));
            }
        }
        reaches.emplace(name, own);
    }
    for (const Node& node : context.nodes) {
        for (const PartsRelation& each : relations_of(context, node)) {
            for (const std::string& name : names) {
                std::int64_t& threshold = reaches.at(name).threshold;
                threshold = std::max(threshold, threshold_of(context, each, name, step));
            }
        }
    }
    return reaches;
}

}  // namespace grundy::app::periodic
