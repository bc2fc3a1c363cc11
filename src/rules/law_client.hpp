// What laws need to know of a Python file's text. Each function throws as Worker::call does.
#pragma once

#include <optional>

#include "base/integer.hpp"
#include "rules/python_client.hpp"

namespace grundy::app::python {

struct RulesOutline {
    bool start_may_split = false;
    /// The name `heaps`, if `start` is nothing but `return split(*heaps)`.
    std::optional<std::string> split_list;
    /// Whether the source is all that the rules depend on.
    bool stands_alone = false;
};
RulesOutline outline_of(Worker& worker, const RulesFile& file);

/// The same rules without `start`, and without a `valid` that speaks of its names. Only this worker
/// knows them.
RulesFile rules_of_a_part(Worker& worker, const RulesFile& file);

/// The built-in names and parameters that `source` reads, and to which the rules give another
/// meaning.
Words redefined_names(Worker& worker, const RulesFile& file, const std::string& source);

/// The dicts that the rules' `sample` gives for these sizes, at the parameters among `fixed`.
Value::Items sampled_values(Worker& worker, const RulesFile& file, const Value& fixed,
                            std::uint64_t seed, const std::vector<std::int64_t>& sizes);

/// What CPython makes of a claim's text at each of `points`, which are dicts; nothing where it
/// raises. The values are coded as law/claim.hpp says.
std::vector<std::optional<Integer>> claimed_values(Worker& worker, const std::string& source,
                                                   std::string_view kind, const Words& arguments,
                                                   const Words& parameters, Value::Items points);

}  // namespace grundy::app::python
