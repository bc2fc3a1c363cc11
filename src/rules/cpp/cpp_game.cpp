#include "rules/cpp/cpp_game.hpp"

#include <deque>
#include <set>

#include "base/big_integer.hpp"
#include "base/errors.hpp"

namespace grundy::app {

CppGame::CppGame(Worker& worker, RulesFile rules, const Value& values, bool misere)
    : Game(worker, std::move(rules), values),
      rules_(*file().cpp),
      loaded_(rules_, worker.budget(), parameters()) {
    std::vector<abi::Word> given = rules_.parameters.given_in(values, rules_.path);
    if (parameters().items().size() < 2 * rules_.parameters.names.size()) {
        // Finding a default builds other rules, which may write to globals: so use another copy.
        LoadedRules scratch(rules_, worker.budget(), parameters());
        scratch.run(abi::Task::bind, given.data());
        given.assign(scratch.output().begin(), scratch.output().end());
    }
    const std::int64_t code = loaded_.run(abi::Task::bind, given.data());
    convention().misere = misere || code % 2 != 0;
    if (code / 2 != 0) convention().endless = static_cast<Player>(code / 2 - 1);
    if (convention().misere && file().scoring) {
        throw BadInput(rules_.path + ": a scoring game has no misère form");
    }
}

std::int64_t CppGame::run(abi::Task task, const Value& position) {
    input_.clear();
    for (std::size_t i = 0; i < rules_.fields.names.size(); ++i) {
        try {
            rules_.fields.type.items[i].write_value(position.at(i), input_);
        } catch (const BadInput& error) {
            throw BadInput("in the value of '" + rules_.fields.names[i] + "': " + error.what());
        }
    }
    return loaded_.run(task, input_.data());
}

Value CppGame::position_at(const abi::Word* words) const {
    return rules_.fields.type.read_value(words);
}

std::vector<Value> CppGame::start(const Value& values) {
    loaded_.run(abi::Task::start, rules_.fields.given_in(values, rules_.path).data());
    return {position_at(loaded_.output().data())};
}

bool CppGame::valid(const Value& values) {
    return !rules_.has(abi::has_valid) || run(abi::Task::valid, start(values)[0]) != 0;
}

std::string CppGame::valid_run(const Value& values, const std::string& /*name*/,
                               std::int64_t /*count*/) {
    return {valid(values) ? '\1' : '\0'};
}

Result CppGame::result(const Value& position) {
    return file().has_result ? static_cast<Result>(run(abi::Task::result, position)) : Result::none;
}

std::optional<std::string> CppGame::show(const Value& position) {
    if (!rules_.has(abi::has_show)) return std::nullopt;
    run(abi::Task::show, position);
    const abi::Word* at = loaded_.output().data();
    return read_text(at);
}

void CppGame::for_each_move(const Value& position, Player mover,
                            const std::function<bool(Move&&)>& visit) {
    run(mover == Player::left ? abi::Task::left_moves : abi::Task::right_moves, position);
    // A copy, since `visit` may search.
    const std::vector<abi::Word> words(loaded_.output().begin(), loaded_.output().end());
    for (std::size_t at = 0; at < words.size();) {
        const abi::Word header = words[at];
        Move move{{},
                  (header & abi::option_again) != 0,
                  static_cast<std::int64_t>(words[at + 1]),
                  static_cast<int>(header >> abi::line_shift & abi::line_mask)};
        for (at += 2; move.parts.size() < static_cast<std::uint32_t>(header); at += 1 + words[at]) {
            move.parts.push_back(position_at(words.data() + at + 1));
        }
        if (!visit(std::move(move))) return;
    }
}

std::optional<Probe> CppGame::probe(const Value& position, Player mover, std::uint64_t max_moves) {
    Probe found;
    found.position = position;
    found.mover = mover;
    found.reachable = true;
    found.result = result(position);
    if (found.result == Result::none) {
        for_each_move(position, mover, [&](Move&& move) {
            found.moves.push_back(std::move(move));
            return found.moves.size() <= max_moves;
        });
        if (found.moves.size() > max_moves) return std::nullopt;
    }
    found.score = found.moves.empty() ? run(abi::Task::score, position) : 0;
    run(abi::Task::canonical, position);
    found.canonical = position_at(loaded_.output().data());
    return found;
}

std::vector<Probe> CppGame::probes(std::span<const Value> starts, Player mover,
                                   ProbeEffort effort) {
    std::vector<Probe> found;
    std::set<std::pair<Value, Player>> met;
    std::deque<std::pair<Value, Player>> pending;
    const auto add = [&](const Value& position, Player player, std::uint64_t& room) {
        if (room == 0 || !met.emplace(position, player).second) return;
        std::optional<Probe> made = probe(position, player, room);
        room -= made ? std::min<std::uint64_t>(room, made->moves.size() + 1) : room;
        if (!made) return;
        for (const Move& move : made->moves) {
            for (const Value& part : move.parts) {
                pending.emplace_back(part, move.again ? player : opponent(player));
            }
        }
        found.push_back(std::move(*made));
    };
    for (const Value& start : starts) add(start, mover, effort.start_moves);
    // By turns near the start and deep in play.
    for (bool deep = false; !pending.empty() && effort.reachable_moves > 0; deep = !deep) {
        const auto [position, player] = deep ? pending.back() : pending.front();
        deep ? pending.pop_back() : pending.pop_front();
        add(position, player, effort.reachable_moves);
    }
    return found;
}

}  // namespace grundy::app
