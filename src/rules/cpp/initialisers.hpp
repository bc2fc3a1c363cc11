// Which members of a struct have a default member initialiser. C++ cannot be asked: `int n;` and
// `int n = 0;` make the same objects. So the text is read.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace grundy::app {

/// Those of `members` that have one, in the struct of `sources` that declares them all. Of several
/// such, the one called `name` is taken. Empty if there is none, as when a macro declares them.
std::set<std::string> initialised_members(const std::vector<std::string>& sources,
                                          const std::string& name,
                                          const std::vector<std::string>& members);

}  // namespace grundy::app
