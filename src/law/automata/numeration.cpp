#include "law/automata/numeration.hpp"

#include <fmt/format.h>

namespace grundy::app::automata {

std::string Numeration::name() const {
    if (is_base()) return fmt::format("base {}", radix_);
    if (*this == zeckendorf) return "Zeckendorf notation";
    const std::vector<Integer> first = weights(4);
    return fmt::format("Ostrowski notation (1, {}, {}, {}, ...)", first[1].text(), first[2].text(),
                       first[3].text());
}

Integer Numeration::next_weight(const std::vector<Integer>& weights) const {
    if (is_base() || weights.size() == 1) return weights.back() * radix_;
    return weights.back() * (radix_ - 1) + weights[weights.size() - 2];
}

std::vector<Integer> Numeration::weights(std::size_t length) const {
    std::vector<Integer> all{1};
    while (all.size() < length) all.push_back(next_weight(all));
    all.resize(length);
    return all;
}

// In Ostrowski's notation the place below the lowest has weight 1, which keeps the recurrence.
Total Numeration::extend(Total total, std::int64_t digit) const {
    if (is_base()) return {total.value * radix_ + digit, 0};
    return {total.value * (radix_ - 1) + total.lower + digit, total.value + digit};
}

// After j more places the digits so far count x * value + y * lower, where x >= 1 and y >= 0 (in a
// base, y = 0). Those places spell less than x + y, so the total is then at least
// x * (value - pull) + y * (lower - pull) + pull.
bool Numeration::stays_above(Total total, std::int64_t pull, std::int64_t bound) const {
    return total.value >= pull && (is_base() || total.lower >= pull) && total.value > bound;
}

std::size_t Numeration::length(const Integer& number) const {
    std::vector<Integer> all{1};
    while (all.back() <= number) all.push_back(next_weight(all));
    return all.size() - 1;
}

Digits Numeration::digits(Integer number, std::size_t length) const {
    const std::vector<Integer> all = weights(length);
    Digits found(length);
    for (Digit& digit : found) {
        const Integer& weight = all[--length];
        for (; number >= weight; ++digit) number -= weight;
    }
    return found;
}

Integer Numeration::value(const Digits& digits) const {
    std::size_t place = digits.size();
    const std::vector<Integer> all = weights(place);
    Integer total;
    for (const Digit digit : digits) total += all[--place] * digit;
    return total;
}

}  // namespace grundy::app::automata
