#include "compile/native.hpp"

namespace grundy::app {

std::unique_ptr<RulesGraph> native_graph(Game& /*game*/, std::span<const Value> /*starts*/,
                                         int /*threads*/, Compiling /*compiling*/) {
    throw NativeGaveUp("this build has no compiler for rules");
}

}  // namespace grundy::app
