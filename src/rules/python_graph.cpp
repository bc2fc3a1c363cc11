#include "rules/python_graph.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "rules/python_client.hpp"
#include "rules/python_game.hpp"

namespace grundy::app {
namespace {

/// A round trip costs more than expanding a typical position, so each request also asks for
/// positions that earlier moves led to, and keeps their options until the search comes there.
class PythonGraph final : public RulesGraph {
public:
    explicit PythonGraph(Game& game) : game_(game) {
        python::reset_explorer(game.worker(), python_handle(game));
    }

    [[nodiscard]] std::size_t size() const override { return results_.size(); }

    void expand(PositionId position, Player mover, detail::OptionWords& words) override {
        const Node node = node_of(position, mover);
        if (!fetched_.contains(node)) fetch(node);
        const auto entry = fetched_.extract(node);
        const std::size_t begin = words.size();
        words.insert(words.end(), entry.mapped().begin(), entry.mapped().end());
        fetched_words_ -= words.size() - begin;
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

    PositionId intern(const Value& position) override {
        const python::Interned interned =
            python::intern(game_.worker(), python_handle(game_), position);
        add_results(interned.results);
        return interned.id;
    }

    Value position(PositionId id) override {
        return python::position_of(game_.worker(), python_handle(game_), id);
    }

private:
    using Node = std::uint32_t;  // 2 * id + player

    static constexpr std::uint8_t result_failed = 255;
    static constexpr std::size_t largest_batch = 64;
    static constexpr std::size_t max_fetched_words = 1 << 24;

    [[nodiscard]] Node node_of(PositionId id, Player mover) const {
        return 2 * id + (game_.file().partizan && mover == Player::right ? 1 : 0);
    }

    void add_results(const std::string& codes) {
        results_.insert(results_.end(), codes.begin(), codes.end());
        noticed_.resize(2 * results_.size());
    }

    void fetch(Node wanted) {
        std::vector<Node> nodes{wanted};
        noticed_[wanted] = Noticed::fetched;
        for (; !likely_.empty() && nodes.size() < largest_batch; likely_.pop_back()) {
            if (fetched_words_ > max_fetched_words) break;
            if (noticed_[likely_.back()] == Noticed::likely) nodes.push_back(likely_.back());
        }
        const auto [lists, results] = python::expand(game_.worker(), python_handle(game_), nodes);
        add_results(results);
        for (std::size_t i = nodes.size(); i-- > 0;) {
            if (i >= lists.size()) {
                likely_.push_back(nodes[i]);
            } else if (lists[i]) {
                keep(nodes[i], *lists[i]);
            }
        }
    }

    void keep(Node node, const std::string& bytes) {
        detail::OptionWords& words = fetched_[node];
        words.resize(bytes.size() / sizeof(std::uint32_t));
        if (!words.empty()) std::memcpy(words.data(), bytes.data(), bytes.size());
        fetched_words_ += words.size();
        noticed_[node] = Noticed::fetched;
        const Player mover = node % 2 == 0 ? Player::left : Player::right;
        const std::size_t before = likely_.size();
        detail::for_each_packed(words, [&](const detail::Option& option) {
            for (const PositionId part : option.parts) {
                const Node next = node_of(part, option.again ? mover : opponent(mover));
                if (results_[part] != 0 || noticed_[next] != Noticed::no) continue;
                noticed_[next] = Noticed::likely;
                likely_.push_back(next);
            }
        });
        // The searches take the first option first.
        std::reverse(likely_.begin() + static_cast<std::ptrdiff_t>(before), likely_.end());
    }

    enum class Noticed : std::uint8_t { no, likely, fetched };

    Game& game_;
    std::vector<std::uint8_t> results_;
    std::vector<Noticed> noticed_;
    std::vector<Node> likely_;
    std::unordered_map<Node, detail::OptionWords> fetched_;
    std::size_t fetched_words_ = 0;
};

}  // namespace

std::unique_ptr<RulesGraph> python_graph(Game& game) { return std::make_unique<PythonGraph>(game); }

Value wide_number(Worker& worker, std::int64_t token) { return python::wide_number(worker, token); }

}  // namespace grundy::app
