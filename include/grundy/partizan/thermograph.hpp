// Thermographs: the stops of a game as every move is taxed by t >= 0
// (Berlekamp, Conway and Guy, Winning Ways, chapter 6).
#pragma once

#include <algorithm>
#include <cstddef>
#include <unordered_map>
#include <utility>
#include <vector>

#include "grundy/partizan/short_game.hpp"

namespace grundy {

/// Two walls that rise from the stops, meet at the mean, and go on as one vertical mast.
struct Thermograph {
    struct Corner {
        Dyadic temperature;
        Dyadic value;

        friend bool operator==(const Corner&, const Corner&) = default;
    };

    /// The corners of each wall, from temperature 0 up to the foot of the mast.
    std::vector<Corner> left;
    std::vector<Corner> right;
};

namespace detail {

/// A player's stop as a function of the tax, counted in that player's favour. From each piece to
/// the next it is level or falls with slope 1, by turns. The first piece starts at 0.
class Wall {
public:
    struct Piece {
        Dyadic from;
        Dyadic value;
        bool falls = false;

        [[nodiscard]] Dyadic at(Dyadic t) const { return falls ? value - (t - from) : value; }
    };

    Wall() = default;
    explicit Wall(Dyadic level) : pieces_{{0, level, false}} {}

    [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }

    /// What a move to here is worth to the other player, after tax: -wall(t) - t.
    [[nodiscard]] Wall taxed() const {
        Wall wall = *this;
        for (Piece& piece : wall.pieces_)
            piece = {piece.from, -piece.value - piece.from, !piece.falls};
        return wall;
    }

    /// The pointwise maximum.
    static Wall higher(const Wall& a, const Wall& b) {
        Wall wall;
        for_each_stretch(a, b, [&](Piece high, Piece low, const Dyadic* end) {
            if (high.value < low.value || (high.value == low.value && high.falls)) {
                std::swap(high, low);
            }
            wall.append(high);
            if (high.falls && !low.falls) {
                const Dyadic crossing = high.from + (high.value - low.value);
                if (end == nullptr || crossing < *end) wall.append({crossing, low.value, false});
            }
            return true;
        });
        return wall;
    }

    /// Ends both scaffolds in a mast where they meet: at the least t with left + right = 0.
    static void meet(Wall& left, Wall& right) {
        Dyadic t;
        Dyadic mean;
        for_each_stretch(left, right, [&](const Piece& a, const Piece& b, const Dyadic* end) {
            const Dyadic gap = a.value + b.value;
            if (gap > 0 && !a.falls && !b.falls) return true;
            t = a.from + (a.falls && b.falls ? gap.half() : gap);
            if (end != nullptr && t > *end) return true;
            mean = a.at(t);
            return false;
        });
        left.level_off({t, mean, false});
        right.level_off({t, -mean, false});
    }

private:
    void append(const Piece& piece) {
        if (pieces_.empty() || pieces_.back().falls != piece.falls) pieces_.push_back(piece);
    }

    void level_off(const Piece& mast) {
        while (!pieces_.empty() && pieces_.back().from >= mast.from) pieces_.pop_back();
        append(mast);
    }

    /// Calls visit(piece of a, piece of b, end or null) for each stretch on which both walls are
    /// straight, while it returns true.
    template <class Visit>
    static void for_each_stretch(const Wall& a, const Wall& b, Visit visit) {
        auto p = a.pieces_.begin();
        auto q = b.pieces_.begin();
        for (Dyadic t;;) {
            const Dyadic* p_end = p + 1 == a.pieces_.end() ? nullptr : &p[1].from;
            const Dyadic* q_end = q + 1 == b.pieces_.end() ? nullptr : &q[1].from;
            const Dyadic* end =
                p_end == nullptr || (q_end != nullptr && *q_end < *p_end) ? q_end : p_end;
            if (!visit(Piece{t, p->at(t), p->falls}, Piece{t, q->at(t), q->falls}, end)) return;
            if (end == nullptr) return;
            t = *end;
            if (p_end != nullptr && *p_end == t) ++p;
            if (q_end != nullptr && *q_end == t) ++q;
        }
    }

    std::vector<Piece> pieces_;
};

/// The walls of forms, each computed once.
class Thermography {
public:
    struct Walls {
        Wall left;
        Wall right;
    };

    explicit Thermography(FormTable& table) : table_(table) {}

    const Walls& walls(FormId g) {
        if (const auto known = walls_.find(g); known != walls_.end()) return known->second;
        const FormTable::Descent descent(table_);
        if (!is_tepid(g)) {
            for (const Player player : {Player::left, Player::right}) {
                for (const FormId option : table_.options(g, player)) walls(option);
            }
        }
        return build(g);
    }

    Dyadic mean(FormId g) { return walls(g).left.pieces().back().value; }

    /// Where the mast starts: 0 for a number. Just below it, at least one wall is falling.
    Dyadic mast_foot(FormId g) {
        const Walls& both = walls(g);
        return std::max(both.left.pieces().back().from, both.right.pieces().back().from);
    }

private:
    /// Whether g is a number, or infinitely close to one.
    [[nodiscard]] bool is_tepid(FormId g) const {
        return stop_at(table_.left_section(g)) == stop_at(table_.right_section(g));
    }

    [[gnu::noinline]] const Walls& build(FormId g) {
        const Dyadic stop = stop_at(table_.left_section(g));
        Walls found{Wall(stop), Wall(-stop)};
        if (!is_tepid(g)) {
            found = {scaffold(g, Player::left), scaffold(g, Player::right)};
            Wall::meet(found.left, found.right);
        }
        return walls_.emplace(g, std::move(found)).first->second;
    }

    Wall scaffold(FormId g, Player player) {
        Wall best;
        for (const FormId option : table_.options(g, player)) {
            const Walls& after = walls_.at(option);
            const Wall wall = (player == Player::left ? after.right : after.left).taxed();
            best = best.pieces().empty() ? wall : Wall::higher(best, wall);
        }
        return best;
    }

    FormTable& table_;
    std::unordered_map<FormId, Walls> walls_;
};

}  // namespace detail

// Each function below visits every position of the game once.

inline Thermograph thermograph(ShortGame game) {
    detail::Thermography thermography(game.forms());
    const Thermograph::Corner top{thermography.mast_foot(game.id()), thermography.mean(game.id())};
    const auto corners = [&](const detail::Wall& wall, bool negated) {
        std::vector<Thermograph::Corner> found;
        for (const detail::Wall::Piece& piece : wall.pieces()) {
            found.push_back({piece.from, negated ? -piece.value : piece.value});
        }
        if (found.back() != top) found.push_back(top);
        return found;
    };
    const auto& walls = thermography.walls(game.id());
    return {corners(walls.left, false), corners(walls.right, true)};
}

/// What one copy of `game` is worth in a sum of very many.
inline Dyadic mean(ShortGame game) { return detail::Thermography(game.forms()).mean(game.id()); }

/// The tax at which `game` stops being worth a move. For a number it is -1 / denominator.
inline Dyadic temperature(ShortGame game) {
    if (game.is_number()) return Dyadic::fraction(-1, game.stop(Player::left).exponent());
    return detail::Thermography(game.forms()).mast_foot(game.id());
}

}  // namespace grundy
