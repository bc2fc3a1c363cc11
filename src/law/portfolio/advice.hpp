// Moves under a law: from the proof where it names them, else by evaluating those the rules list.
#pragma once

#include "law/law.hpp"
#include "rules/probes.hpp"

namespace grundy::app {

/// What a claim says of a position.
struct ClaimedValue {
    ClaimKind kind = ClaimKind::wins;
    Integer code;

    /// For the player to move.
    [[nodiscard]] Outcome outcome(Player mover) const;
};

/// Plays `game` by a law that was found for `question`, as its first player. It refers to all
/// three.
class Adviser {
public:
    Adviser(Game& game, const LawQuestion& question, const Law& law);

    std::optional<Move> any_move(const Value& position);

    // The `target` is the Grundy value after the move; or else the mover's own outcome or score.

    std::optional<Move> move_to(const Value& position, const ClaimedValue& target);
    /// Nothing unless every move could be listed and evaluated.
    std::optional<std::vector<Move>> all_moves_to(const Value& position,
                                                  const ClaimedValue& target);

    /// Whether the first moves show `value` to be wrong, going by the law after each.
    bool contradicts(const Value& position, const ClaimedValue& value);
    /// Whether the law speaks of the probe's position, and its moves contradict it.
    bool contradicts(const Probe& probe);

private:
    /// Visits moves for up to `seconds`. True if it has visited them all.
    bool list_moves(const Value& position, double seconds, std::size_t max_moves,
                    const std::function<bool(Move&&)>& visit);
    bool contradicted_by(std::span<const Move> moves, bool are_all, const ClaimedValue& value);
    /// To the player who makes the move; more is better.
    [[nodiscard]] Integer worth(const ClaimedValue& after, bool again, const Integer& points) const;
    // These give nothing where the law does not speak.
    std::optional<bool> reaches(const Move& move, const ClaimedValue& target);
    std::optional<ClaimedValue> value_after(const Move& move);
    std::optional<ClaimedValue> value_of(const Value& position, Player mover);

    Game& game_;
    const LawQuestion& question_;
    const Law& law_;
    const Claim& claim_;
    Value parameters_;
    std::vector<std::string> names_;  ///< those of the position, and `mover`
    ClaimFunction function_;
};

}  // namespace grundy::app
