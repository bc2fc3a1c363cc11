#include "rules/python_graph.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "rules/python_client.hpp"
#include "rules/python_game.hpp"

namespace grundy::app {
namespace {

/// A round trip costs more than expanding a typical position, so each request also asks for
/// positions that earlier moves led to, and keeps their options until the search comes there.
class PythonGraph final : public RulesGraph {
public:
    PythonGraph(Game& game, PythonGraphUse use)
        : game_(game), runs_ahead_(use == PythonGraphUse::many_starts) {
        python::reset_explorer(game.worker(), python_handle(game), !runs_ahead_);
    }

    [[nodiscard]] std::size_t size() const override { return results_.size(); }

    void expand(PositionId position, Player mover, detail::OptionWords& words) override {
        const Node node = node_of(position, mover);
        if (!fetched_.contains(node)) fetch(node);
        const auto entry = fetched_.extract(node);
        const std::size_t begin = words.size();
        words.insert(words.end(), entry.mapped().begin(), entry.mapped().end());
        fetched_words_ -= words.size() - begin;
        credit_ += 2 * cost_of(entry.mapped());
    }

    Result result(PositionId id, Player /*mover*/) override {
        if (results_[id] == result_failed) return game_.result(position(id));  // throws the error
        return static_cast<Result>(results_[id]);
    }

    std::int64_t score(PositionId id) override {
        return game_.file().defines("score")
                   ? python::score_of(game_.worker(), python_handle(game_), id)
                   : 0;
    }

    PositionId intern(const Value& position) override { return number({&position, 1})[0]; }

    std::vector<PositionId> intern_all(std::span<const Value> positions, Player mover) override {
        std::vector<PositionId> ids = number(positions);
        for (std::size_t i = ids.size(); i-- > 0;) notice(ids[i], mover);
        return ids;
    }

    Value position(PositionId id) override { return positions({&id, 1})[0]; }

    std::vector<Value> positions(std::span<const PositionId> ids) override {
        return python::positions_of(game_.worker(), python_handle(game_), ids);
    }

    void limit_moves(std::int64_t max_moves) override { max_moves_ = max_moves; }

private:
    using Node = std::uint32_t;  // 2 * id + player

    static constexpr std::uint8_t result_failed = 255;
    static constexpr std::int64_t max_spare_words = 1 << 16;
    static constexpr std::size_t max_fetched_words = 1 << 24;

    [[nodiscard]] Node node_of(PositionId id, Player mover) const {
        return 2 * id + (game_.file().partizan && mover == Player::right ? 1 : 0);
    }

    void add_results(const std::string& codes) {
        results_.insert(results_.end(), codes.begin(), codes.end());
        noticed_.resize(2 * results_.size());
    }

    static std::int64_t cost_of(std::span<const std::uint32_t> options) {
        return std::ssize(options) + 8;
    }

    std::vector<PositionId> number(std::span<const Value> positions) {
        python::Interned found = python::intern(game_.worker(), python_handle(game_), positions);
        add_results(found.results);
        return std::move(found.ids);
    }

    void notice(PositionId id, Player mover) {
        const Node node = node_of(id, mover);
        if (results_[id] != 0 || noticed_[node] != Noticed::no) return;
        noticed_[node] = Noticed::likely;
        likely_.push_back(node);
    }

    void fetch(Node wanted) {
        std::int64_t spare = runs_ahead_ ? std::min(credit_, max_spare_words) : max_spare_words;
        if (fetched_words_ > max_fetched_words) spare = 0;
        const std::int64_t max_nodes = std::min<std::int64_t>(spare / 8, runs_ahead_ ? 1024 : 64);
        std::vector<Node> nodes{wanted};
        noticed_[wanted] = Noticed::fetched;
        for (; !likely_.empty() && std::ssize(nodes) < max_nodes; likely_.pop_back()) {
            if (noticed_[likely_.back()] == Noticed::likely) nodes.push_back(likely_.back());
        }
        const python::Expanded found = python::expand(game_.worker(), python_handle(game_), nodes,
                                                      max_moves_, spare, runs_ahead_);
        add_results(found.results);
        for (std::size_t i = nodes.size(); i-- > found.taken;) likely_.push_back(nodes[i]);
        if (found.nodes.empty()) throw TooManyMoves("a position has too many moves");
        for (const Node node : found.nodes) noticed_[node] = Noticed::fetched;
        for (std::size_t i = found.nodes.size(); i-- > 0;) {
            const std::size_t begin = i == 0 ? 0 : found.ends[i - 1];
            keep(found.nodes[i], std::span(found.words).subspan(begin, found.ends[i] - begin));
        }
    }

    void keep(Node node, std::span<const std::uint32_t> words) {
        fetched_[node].assign(words.begin(), words.end());
        fetched_words_ += words.size();
        credit_ -= cost_of(words);
        const Player mover = node % 2 == 0 ? Player::left : Player::right;
        const std::size_t before = likely_.size();
        detail::for_each_packed(words, [&](const detail::Option& option) {
            for (const PositionId part : option.parts) {
                notice(part, option.again ? mover : opponent(mover));
            }
        });
        // The searches take the first option first.
        std::reverse(likely_.begin() + static_cast<std::ptrdiff_t>(before), likely_.end());
    }

    enum class Noticed : std::uint8_t { no, likely, fetched };

    Game& game_;
    bool runs_ahead_;
    /// Twice what the search has used, less what has been fetched: so at most half is wasted.
    std::int64_t credit_ = 1024;
    std::int64_t max_moves_ = std::numeric_limits<std::int64_t>::max() - 1;
    std::vector<std::uint8_t> results_;
    std::vector<Noticed> noticed_;
    std::vector<Node> likely_;
    std::unordered_map<Node, detail::OptionWords> fetched_;
    std::size_t fetched_words_ = 0;
};

}  // namespace

std::unique_ptr<RulesGraph> python_graph(Game& game, PythonGraphUse use) {
    return std::make_unique<PythonGraph>(game, use);
}

Value wide_number(Worker& worker, std::int64_t token) { return python::wide_number(worker, token); }

}  // namespace grundy::app
