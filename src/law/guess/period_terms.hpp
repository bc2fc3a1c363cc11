// Terms in the other names for what is measured on each line of a table: its period, where it
// begins to repeat, and the gaps within a period.
#pragma once

#include "law/guess/lines.hpp"

namespace grundy::app::guess {

struct MeasuredLine : Line {
    std::optional<Repeat> found;
};

struct PeriodCase {
    Term condition;
    Feature period;
};

/// Conditions, to be read in order, and under each a period of the lines; the last is `True`. None
/// if no few terms will do. If `wide`, remainders and quotients of the names may be in both.
std::vector<PeriodCase> period_cases(const std::vector<std::string>& others,
                                     const std::vector<MeasuredLine>& lines, bool wide);

/// The term at which most lines begin to repeat, if that is late.
std::optional<Term> onset_term(const std::vector<std::string>& others,
                               const std::vector<MeasuredLine>& lines);

/// The few terms that most often equal a short distance between runs of `value`, other than the
/// period.
Terms gap_terms(const std::vector<std::string>& others, const std::vector<MeasuredLine>& lines,
                std::int64_t value, const Term& period);

}  // namespace grundy::app::guess
