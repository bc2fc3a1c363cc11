#include "os/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace grundy::app {
namespace {

/// Levenshtein's distance.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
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
