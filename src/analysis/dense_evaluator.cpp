#include "analysis/evaluator.hpp"

namespace grundy::app {

std::unique_ptr<Evaluator> dense_evaluator(const Match& /*match*/, const Situation& /*first*/,
                                           Compiling /*compiling*/) {
    return nullptr;
}

}  // namespace grundy::app
