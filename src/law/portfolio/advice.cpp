#include "law/portfolio/advice.hpp"

#include <ctime>
#include <set>

#include "base/errors.hpp"
#include "rules/python_game.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t max_listed_moves = 50'000;
constexpr std::size_t max_checked_moves = 1000;
constexpr double seconds_to_list = 1;
constexpr std::size_t huge_position = 2000;
constexpr std::size_t max_listed_items = 300'000;

std::size_t items_in(const Value& value) {
    if (value.kind() == Value::Kind::string) return value.text().size();
    if (!value.is_container()) return 1;
    std::size_t count = 0;
    for (const Value& item : value.items()) count += items_in(item);
    return count;
}

/// A law with a loop may take a second for one position.
bool has_taken(double cpu_seconds, std::clock_t begin) {
    return static_cast<double>(std::clock() - begin) > cpu_seconds * CLOCKS_PER_SEC;
}

std::vector<std::string> with_mover(std::vector<std::string> names) {
    names.emplace_back("mover");
    return names;
}

}  // namespace

Outcome ClaimedValue::outcome(Player mover) const {
    if (kind == ClaimKind::outcome) return static_cast<Outcome>(code.clamped());
    if (kind != ClaimKind::score) return code != 0 ? Outcome::win : Outcome::loss;
    if (code == 0) return Outcome::draw;
    return (code > 0) == (mover == Player::left) ? Outcome::win : Outcome::loss;
}

Adviser::Adviser(Game& game, const LawQuestion& question, const Law& law)
    : game_(game),
      question_(question),
      law_(law),
      claim_(law.closed && law.whole ? *law.whole : law.claim),
      parameters_(merged(game.file().parameters, game.parameters())),
      names_(with_mover(game.file().position_names)),
      function_(claim_, names_, parameters_) {}

bool Adviser::list_moves(const Value& position, double seconds, std::size_t max_moves,
                         const std::function<bool(Move&&)>& visit) {
    // Each option of a huge position is as huge.
    const std::size_t items = items_in(position);
    if (items > huge_position) max_moves = std::min(max_moves, max_listed_items / items + 1);
    const std::clock_t begin = std::clock();
    return python::visit_moves_within(
        game_.worker(), python_handle(game_), position, question_.first, seconds, [&](Move&& move) {
            return visit(std::move(move)) && --max_moves > 0 && !has_taken(seconds, begin);
        });
}

std::optional<Move> Adviser::any_move(const Value& position) {
    std::optional<Move> found;
    list_moves(position, seconds_to_list, 1, [&](Move&& move) {
        found = std::move(move);
        return false;
    });
    return found;
}

std::optional<Move> Adviser::move_to(const Value& position, const ClaimedValue& target) {
    std::optional<std::vector<Value>> parts;
    if (law_.strategy) {
        const Integer value = target.kind == ClaimKind::grundy ? target.code : 0;
        parts = law_.strategy->move_to(position, question_.first, value, parameters_);
    }
    // Even a move that the proof names is sought among those listed, for its line and its choice.
    std::optional<Move> found;
    const auto seek = [&](Move&& move) {
        if (parts ? move.parts == *parts : reaches(move, target) == true) found = std::move(move);
        return !found;
    };
    if (list_moves(position, seconds_to_list, max_listed_moves, seek) && parts && !found) {
        parts.reset();  // the rules list no such move
        list_moves(position, seconds_to_list, max_listed_moves, seek);
    }
    if (found || !parts || game_.file().extra_turns || game_.file().scoring) return found;
    return Move{std::move(*parts)};
}

std::optional<std::vector<Move>> Adviser::all_moves_to(const Value& position,
                                                       const ClaimedValue& target) {
    std::vector<Move> found;
    const bool complete =
        list_moves(position, 5 * seconds_to_list, max_listed_moves, [&](Move&& move) {
            const std::optional<bool> is_good = reaches(move, target);
            if (is_good == true) found.push_back(std::move(move));
            return is_good.has_value();
        });
    return complete ? std::optional(std::move(found)) : std::nullopt;
}

bool Adviser::contradicts(const Value& position, const ClaimedValue& value) {
    std::vector<Move> moves;
    const bool are_all = list_moves(position, seconds_to_list, max_checked_moves, [&](Move&& move) {
        moves.push_back(std::move(move));
        return true;
    });
    return contradicted_by(moves, are_all, value);
}

bool Adviser::contradicts(const Probe& probe) {
    if (probe.result != Result::none) return false;
    try {
        const std::optional<ClaimedValue> value = value_of(probe.position, probe.mover);
        return value && contradicted_by(probe.moves, true, *value);
    } catch (const BadInput&) {
        return false;  // `valid` fails at a position that nobody asked about
    }
}

bool Adviser::contradicted_by(std::span<const Move> moves, bool are_all,
                              const ClaimedValue& value) {
    const std::clock_t begin = std::clock();
    std::set<Integer> reached;
    for (const Move& move : moves) {
        if (has_taken(seconds_to_list, begin)) {
            are_all = false;
            break;
        }
        const std::optional<ClaimedValue> after = value_after(move);
        if (!after || (value.kind == ClaimKind::grundy && after->kind != value.kind)) {
            are_all = false;
        } else if (value.kind == ClaimKind::grundy) {
            reached.insert(after->code);
        } else {
            reached.insert(worth(*after, move.again, Integer::of(move.points)));
        }
    }
    if (value.kind == ClaimKind::grundy) {
        const auto smaller = std::distance(reached.begin(), reached.lower_bound(value.code));
        return reached.contains(value.code) || (are_all && value.code != smaller);
    }
    if (reached.empty()) return false;
    const Integer own = worth(value, true, 0);
    return are_all ? *reached.rbegin() != own : *reached.rbegin() > own;
}

Integer Adviser::worth(const ClaimedValue& after, bool again, const Integer& points) const {
    if (after.kind == ClaimKind::score) {
        return points + (question_.first == Player::left ? after.code : -after.code);
    }
    const Outcome outcome = after.outcome(question_.first);
    return static_cast<std::int64_t>(again ? outcome : reversed(outcome));
}

std::optional<bool> Adviser::reaches(const Move& move, const ClaimedValue& target) {
    const std::optional<ClaimedValue> after = value_after(move);
    if (!after) return std::nullopt;
    if (target.kind == ClaimKind::grundy)
        return after->kind == target.kind && after->code == target.code;
    return worth(*after, move.again, Integer::of(move.points)) == worth(target, true, 0);
}

std::optional<ClaimedValue> Adviser::value_after(const Move& move) {
    const Player mover = move.again ? question_.first : opponent(question_.first);
    if (move.parts.size() == 1) return value_of(move.parts[0], mover);
    if (claim_.kind != ClaimKind::grundy) return std::nullopt;
    Integer total;
    for (const Value& part : move.parts) {
        const std::optional<ClaimedValue> value = value_of(part, mover);
        if (!value) return std::nullopt;
        total = total ^ value->code;
    }
    return ClaimedValue{ClaimKind::grundy, total};
}

std::optional<ClaimedValue> Adviser::value_of(const Value& position, Player mover) {
    const RulesFile& file = game_.file();
    const bool swapped =
        mover != question_.first && std::ranges::count(claim_.arguments, "mover") == 0;
    if (!law_.closed) {
        const bool sided =
            file.partizan || file.has_result || file.defines("score") || game_.endless();
        Value point = game_.parameters();
        for (std::size_t i = 0; i < file.position_names.size(); ++i)
            point.set(names_[i], position.at(i));
        if ((swapped && sided) || file.uses_start(point.keys()) || !question_.covers(point) ||
            !game_.valid(point)) {
            return std::nullopt;
        }
    }
    const auto is_named = [&](const std::string& name) {
        return std::ranges::count(names_, name) > 0;
    };
    if (!std::ranges::all_of(claim_.arguments, is_named)) return std::nullopt;
    Datum::Items values;
    values.reserve(names_.size());
    for (const Value& item : position.items()) values.push_back(Datum::of(item));
    values.push_back(Datum::word(to_string(mover)));
    const std::optional<Integer> code = function_(values);
    if (!code) return std::nullopt;
    return ClaimedValue{claim_.kind, swapped && claim_.kind == ClaimKind::score ? -*code : *code};
}

}  // namespace grundy::app
