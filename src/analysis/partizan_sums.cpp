#include "analysis/partizan_sums.hpp"

namespace grundy::app {

std::unique_ptr<PartizanSums> partizan_sums(detail::Graph& /*graph*/, Budget& /*budget*/) {
    return nullptr;
}

}  // namespace grundy::app
