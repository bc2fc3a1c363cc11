// Take-and-break games: a move takes tokens from one heap and leaves at most two heaps of the rest.
#pragma once

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/heap/take_set.hpp"

namespace grundy {

/// How many tokens a move may take, by the number of non-empty heaps that it leaves. Play is
/// normal. Only `leaving_two` may hold 0: any other move that takes nothing would never end.
struct HeapRules {
    TakeSet leaving_none;
    TakeSet leaving_one;
    TakeSet leaving_two;
    /// The two heaps left must differ in size.
    bool unequal = false;

    /// The game with an octal code such as "0.77", ".6" or "4.07" (Guy and Smith 1956).
    /// Throws std::invalid_argument for any other text.
    static HeapRules octal(std::string_view code) {
        const std::size_t point = code.find('.');
        const std::string_view whole = code.substr(0, point);
        if (point == std::string_view::npos || !(whole.empty() || whole == "0" || whole == "4") ||
            code.find_first_not_of("01234567", point + 1) != std::string_view::npos ||
            code == ".") {
            throw std::invalid_argument("'" + std::string(code) + "' is not an octal code");
        }
        std::vector<Heap> none;
        std::vector<Heap> one;
        std::vector<Heap> two;
        if (whole == "4") two.push_back(0);
        for (Heap take = 1; point + take < code.size(); ++take) {
            const int digit = code[point + take] - '0';
            if ((digit & 1) != 0) none.push_back(take);
            if ((digit & 2) != 0) one.push_back(take);
            if ((digit & 4) != 0) two.push_back(take);
        }
        return {TakeSet(none), TakeSet(one), TakeSet(two), false};
    }

    /// Take any amount in `amounts` from one heap.
    static HeapRules subtraction(const TakeSet& amounts) { return {amounts, amounts, {}, false}; }

    /// Split one heap into two of different sizes.
    static HeapRules grundys_game() { return {{}, {}, {0}, true}; }

    [[nodiscard]] bool splits() const { return !leaving_two.empty(); }

    /// The most that a move takes, or nothing if there is no bound.
    [[nodiscard]] std::optional<Heap> largest_take() const {
        const auto none = leaving_none.largest();
        const auto one = leaving_one.largest();
        const auto two = leaving_two.largest();
        if (!none || !one || !two) return std::nullopt;
        return std::max({*none, *one, *two});
    }

    /// The largest that the smaller heap may be when `rest` tokens are split; 0 if they cannot be.
    [[nodiscard]] Heap largest_smaller_part(Heap rest) const {
        return unequal && rest > 0 ? (rest - 1) / 2 : rest / 2;
    }

    /// Throws std::invalid_argument if a move may leave a heap as it was.
    void validate() const {
        if (!leaving_none.runs(0).empty() || !leaving_one.runs(0).empty()) {
            throw std::invalid_argument("a move that takes nothing must split the heap");
        }
    }

    /// Rules with the same text are the same game.
    friend std::string to_string(const HeapRules& rules) {
        return "none:" + to_string(rules.leaving_none) + " one:" + to_string(rules.leaving_one) +
               (rules.unequal ? " unequal:" : " two:") + to_string(rules.leaving_two);
    }
};

}  // namespace grundy
