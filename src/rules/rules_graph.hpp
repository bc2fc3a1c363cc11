// A game as the searches see it, with a way between ids and positions.
#pragma once

#include "base/value.hpp"
#include "grundy/core/graph.hpp"

namespace grundy::app {

using detail::PositionId;

class RulesGraph : public detail::Graph {
public:
    /// The id of a position, after the rules' `canonical`.
    virtual PositionId intern(const Value& position) = 0;
    virtual Value position(PositionId id) = 0;
};

}  // namespace grundy::app
