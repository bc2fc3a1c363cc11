// A game as the searches see it, with a way between ids and positions.
#pragma once

#include <span>
#include <vector>

#include "base/value.hpp"
#include "grundy/core/budget.hpp"
#include "grundy/core/graph.hpp"

namespace grundy::app {

using detail::PositionId;

/// One position has more moves than may be listed.
class TooManyMoves : public LimitReached {
public:
    explicit TooManyMoves(const std::string& message) : LimitReached(Limit::positions, message) {}
};

class RulesGraph : public detail::Graph {
public:
    /// The id of a position, after the rules' `canonical`.
    virtual PositionId intern(const Value& position) = 0;
    virtual Value position(PositionId id) = 0;

    /// As `intern` for each. They will be searched in this order, with `mover` to move.
    virtual std::vector<PositionId> intern_all(std::span<const Value> positions, Player /*mover*/) {
        std::vector<PositionId> ids;
        ids.reserve(positions.size());
        for (const Value& each : positions) ids.push_back(intern(each));
        return ids;
    }

    virtual std::vector<Value> positions(std::span<const PositionId> ids) {
        std::vector<Value> found;
        found.reserve(ids.size());
        for (const PositionId id : ids) found.push_back(position(id));
        return found;
    }

    /// From now on, `expand` may throw TooManyMoves in place of listing more than this.
    virtual void limit_moves(std::int64_t /*max_moves*/) {}
};

}  // namespace grundy::app
