// The positions on which a law is to be proved, with the moves between them.
//
// Making a ProofContext proves what every law needs: the region holds the starts and is closed
// under moves, the guarded moves are exactly the rules there, and all play ends.
#pragma once

#include "law/automata/natural_loops.hpp"
#include "law/automata/region.hpp"

namespace grundy::app::automata {

/// The first position, at each point of `condition`. Its variables are natural numbers.
struct Start {
    Symbolic position;
    Term condition;
    Term parameters;  ///< the part of `condition` about those alone
};

/// A form of position, and who is to move: always Left when that makes no difference.
struct Node {
    Symbolic form;
    Player player = Player::left;
    std::size_t index = 0;  ///< its place among the context's nodes
    /// The moves that can occur, with no loop variable ever negative.
    std::vector<GuardedMove> moves = {};
};

class ProofContext {
public:
    /// Throws Unsupported, with the reason, or TooLarge, if any of the above cannot be proved.
    ProofContext(GuardedGame guarded, Start first);

    /// One for each numeration, which lasts as long as the context.
    [[nodiscard]] Translator& translator(Numeration numeration) const;

    /// The form's variables, then the symbolic parameters.
    [[nodiscard]] std::vector<std::string> variables(const Symbolic& form) const;
    [[nodiscard]] Term inside(const Symbolic& form) const;
    [[nodiscard]] Term ended(const Symbolic& form) const;
    /// Where `result` gives the mover this outcome.
    [[nodiscard]] Term ends_in(const Node& node, Outcome outcome) const;
    [[nodiscard]] Term legal(const Node& node, const GuardedMove& move) const;
    [[nodiscard]] const Node& after(const Node& node, const GuardedMove& move,
                                    const Symbolic& part) const;
    [[nodiscard]] const Node& first_node(Player first) const;

    GuardedGame game;
    Start start;
    bool two_sided = false;
    bool has_grundy_values = false;
    bool splits = false;
    Region region;
    std::vector<Node> nodes;
    Terms ranks;

private:
    void classify();
    [[nodiscard]] const Node& node_at(const Symbolic& position, Player player) const;

    mutable std::map<Numeration, Translator> translators_;
};

}  // namespace grundy::app::automata
