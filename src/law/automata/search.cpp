#include "law/automata/search.hpp"

#include <algorithm>

#include "engine/guarded/guarded_graph.hpp"
#include "grundy/search/grundy_search.hpp"
#include "grundy/search/outcome_search.hpp"

namespace grundy::app::automata {
namespace {

constexpr Work position_cost = 8;

/// The position, then the symbolic parameters, and last the node's index as text.
Symbolic at_node(const ProofContext& context, const Symbolic& position, const Node& node) {
    Symbolic::Items items = position.items();
    for (const std::string& name : context.game.parameters) items.emplace_back(var(name));
    items.push_back(Symbolic::of(std::to_string(node.index)));
    return Symbolic::tuple(std::move(items));
}

/// A state for each node, in order. It is impartial, as a node says who moves; and it has no
/// obligations, as the context has proved them.
GuardedGame game_of_nodes(const ProofContext& context) {
    GuardedGame game;
    game.names = context.game.names;
    game.names.insert(game.names.end(), context.game.parameters.begin(),
                      context.game.parameters.end());
    game.names.emplace_back("#node");
    const auto is_reached = [&](const Symbolic& part) {
        return context.region.contains(form_of(part, context.game.names));
    };
    for (const Node& node : context.nodes) {
        GuardedState state;
        state.form = at_node(context, node.form, node);
        for (const Result result : {Result::loss, Result::draw, Result::win}) {
            const Term where = context.ends_in(node, outcome_for(node.player, result));
            if (!where.is_false()) state.results.emplace_back(result, where);
        }
        for (GuardedMove move : context.game.states.at(node.form).moves(node.player)) {
            if (!std::ranges::all_of(move.parts, is_reached)) continue;
            for (Symbolic& part : move.parts) {
                part = at_node(context, part, context.after(node, move, part));
            }
            for (Term& count : move.copies) count = count % 2;  // equal parts cancel in pairs
            state.left.push_back(std::move(move));
        }
        game.states.emplace(state.form, state);
    }
    return game;
}

void append_integers(const Value& value, Point& point) {
    if (value.is_integer()) point.push_back(value.integer());
    if (!value.is_container()) return;
    for (const Value& item : value.items()) append_integers(item, point);
}

}  // namespace

/// The oracle's graph of guarded moves, with its work counted.
class Search::Solver : public detail::Graph {
public:
    explicit Solver(Search& search)
        : game(std::make_shared<PreparedGame>(game_of_nodes(search.context))),
          graph(guarded_graph(game, {}, [this](std::int64_t turns) { spend(turns); })),
          search_(search),
          nimbers_(*this, unlimited_, false, false),
          outcomes_(*this, unlimited_, {search.context.game.convention.misere}, false, false) {}

    [[nodiscard]] std::size_t size() const override { return graph->size(); }
    void expand(PositionId position, Player mover, detail::OptionWords& words) override {
        spend(position_cost);
        graph->expand(position, mover, words);
    }
    Result result(PositionId position, Player mover) override {
        spend(1);
        return graph->result(position, mover);
    }
    std::int64_t score(PositionId position) override { return graph->score(position); }

    std::int64_t value(PositionId position) {
        try {
            if (!search_.grundy) {
                return static_cast<std::int64_t>(outcomes_.solve(position, Player::left).outcome());
            }
            const detail::GrundySearch::Entry entry = nimbers_.solve(position);
            if (entry.kind != detail::GrundySearch::Kind::value) {
                throw std::logic_error("a game that was proved to end has no Grundy value");
            }
            return static_cast<std::int64_t>(entry.value);
        } catch (const NativeGaveUp&) {  // an integer passed 64 bits
            throw OutOfWork();
        }
    }

    std::shared_ptr<const PreparedGame> game;
    std::unique_ptr<RulesGraph> graph;

private:
    void spend(Work more) {
        if (more > search_.max_work - search_.work) throw OutOfWork();
        search_.work += more;
    }

    Search& search_;
    Budget unlimited_;
    detail::GrundySearch nimbers_;
    detail::OutcomeSearch outcomes_;
};

Search::Search(const ProofContext& given, bool of_grundy, Work limit)
    : context(given),
      grundy(of_grundy),
      max_work(limit),
      solver_(std::make_unique<Solver>(*this)) {}

Search::~Search() = default;

std::int64_t Search::value(const Node& node, const Point& point) {
    const std::int64_t* numbers = point.data();
    const Value position = value_with(solver_->game->states[node.index].form, numbers);
    return solver_->value(solver_->graph->intern(position));
}

void Search::expect(const Integer& positions) const {
    if (positions * position_cost > max_work) throw OutOfWork();
}

bool Search::all_solved(
    const std::function<bool(const Node&, const Point&, std::int64_t)>& test) const {
    Point point;
    for (PositionId id = 0; id < solver_->size(); ++id) {
        const Value position = solver_->graph->position(id);
        point.clear();
        append_integers(position, point);
        const Node& node = context.nodes.at(std::stoul(position.items().back().text()));
        if (!test(node, point, solver_->value(id))) return false;
    }
    return true;
}

}  // namespace grundy::app::automata
