// Terms as C++ expressions over 64-bit integers, checked only where they could overflow.
#pragma once

#include <string>
#include <vector>

#include "base/ordered.hpp"
#include "term/term.hpp"

namespace grundy::app::dense {

/// Knows the variables in scope. The text that it writes may set a bool named `failed`.
class CppTerms {
public:
    struct Written {
        std::string text;
        Integer bound;  ///< on the magnitude of its value, even if it fails
    };

    /// The C++ name of a variable that is at most `bound` in magnitude from now on.
    std::string declare(const std::string& name, const Integer& bound);

    Written write(const Term& term);
    std::string text(const Term& term) { return write(term).text; }

    /// The definitions of the tables that the texts so far refer to.
    [[nodiscard]] std::vector<std::string> tables() const;

private:
    Written item_of_table(const Term& table, const Term& index);

    OrderedMap<std::string, Written> variables_;
    OrderedSet<Term> tables_;
};

}  // namespace grundy::app::dense
