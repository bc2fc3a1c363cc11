// What tables show of a game for which no law was found, for a person who goes on looking.
#pragma once

#include "law/claim.hpp"

namespace grundy::app::structure {

/// The dict that `law --json` has as `hints`; see docs/list-laws.md. None if there are no rows.
/// The rows are the question's, the easiest first. It searches nothing.
Value hints_from(const LawQuestion& question, std::span<const SearchedPoint> rows);

/// The same for people, in lines.
std::string describe_hints(const Value& hints);

}  // namespace grundy::app::structure
