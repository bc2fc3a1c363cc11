// Sums of partizan games, by adding their canonical forms.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "grundy/core/budget.hpp"
#include "grundy/core/graph.hpp"

namespace grundy::app {

/// For normal play with no results and no extra turns. Keeps its values between calls.
class PartizanSums {
public:
    virtual ~PartizanSums() = default;
    /// Nothing if a part has no value, as among cycles; the sum is then searched whole.
    virtual std::optional<Outcome> outcome(std::span<const detail::PositionId> parts,
                                           Player mover) = 0;
    /// Whether `outcome` would list no moves for this part.
    [[nodiscard]] virtual bool has_value(detail::PositionId part) const = 0;
    [[nodiscard]] virtual std::uint64_t positions() const = 0;
};

std::unique_ptr<PartizanSums> partizan_sums(detail::Graph& graph, Budget& budget);

}  // namespace grundy::app
