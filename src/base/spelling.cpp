#include "base/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace grundy::app {
namespace {

/// Levenshtein's distance, in which swapping two neighbours is one edit too.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        const std::vector<std::size_t> two_above = std::exchange(above, row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            row[j] = std::min({replaced, above[j] + 1, row[j - 1] + 1});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string did_you_mean(std::string_view word, const std::vector<std::string>& known) {
    std::string suggestion;
    std::size_t least = std::max<std::size_t>(2, word.size() / 3) + 1;
    for (const std::string& name : known) {
        const bool begun = word.size() >= 4 && name.starts_with(word);
        if (const std::size_t distance = begun ? 1 : edit_distance(word, name); distance < least) {
            least = distance;
            suggestion = " Did you mean '" + name + "'?";
        }
    }
    return suggestion;
}

}  // namespace grundy::app
