// What a value does and does not depend on, as far as a table shows.
#pragma once

#include "law/structure/enumeration.hpp"

namespace grundy::app::structure {

struct Finding {
    std::string kind;  ///< "order", "reversal", "symmetry", "classes", "summary" or "sum"
    std::string text;  ///< a sentence
    std::size_t confirming_rows;
};

/// `subject` is what the values are, such as "Who wins". Each holds on all rows of `terms`.
std::vector<Finding> findings_about(const std::string& subject, const std::vector<Span>& spans,
                                    const Enumeration& terms);

/// Requires Grundy values.
std::optional<Finding> finding_of_sum(const Enumeration& terms);

}  // namespace grundy::app::structure
