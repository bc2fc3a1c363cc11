// What the rules of a law by cases may return: constants, and small terms that are often right.
#pragma once

#include "law/guess/decision_list.hpp"
#include "law/guess/evidence.hpp"

namespace grundy::app::guess {

/// The rows at which the two have equal entries.
RowSet equal_rows(std::span<const std::int64_t> a, std::span<const std::int64_t> b);

/// A term that is not built as yet, and the rows at which it is right.
struct Candidate {
    RowSet rows;
    int cost;
    std::uint32_t id;
};

/// The ids of the first few candidates, and of those that a greedy cover of the rows would
/// consider: about `size` in all.
std::vector<std::uint32_t> shortlist(const std::vector<Candidate>& candidates, RowSet open,
                                     std::size_t size);

/// The outcomes or the least numbers of the table, and for numbers small terms over `operands`.
Answers answers_for(Evidence& evidence, const Table& table, const Features& operands);

}  // namespace grundy::app::guess
