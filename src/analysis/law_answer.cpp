#include "analysis/law_answer.hpp"

#include "os/errors.hpp"

namespace grundy::app {

Solution solve_by_law(Budget& /*budget*/, const Question& /*question*/) {
    throw Unknown("no law was found");
}

}  // namespace grundy::app
