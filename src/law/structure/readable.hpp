// Lays a formula out as a person would, and so that nothing is worked out again for each item.
#pragma once

#include "law/guess/formula.hpp"

namespace grundy::app::structure {

/// Names such as `largest` and `odd`, none of them twice.
class LocalNames {
public:
    explicit LocalNames(std::vector<std::string> taken) : taken_(std::move(taken)) {}

    std::string name_for(const Term& term);

private:
    std::vector<std::string> taken_;
};

/// The same function of `names`. What a comprehension need not repeat, and each list or fold that
/// occurs twice, gets a name first: it must be defined wherever the formula is.
guess::Formula readable(guess::Formula formula, const std::vector<std::string>& names);

}  // namespace grundy::app::structure
