#include "analysis/evaluator.hpp"

namespace grundy::app {

std::unique_ptr<Evaluator> board_evaluator(const Match& /*match*/, const Situation& /*first*/) {
    return nullptr;
}

}  // namespace grundy::app
