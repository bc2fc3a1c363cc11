#include "domain/enumerate.hpp"

#include <algorithm>

namespace grundy::app {
namespace {

struct TooManyTests {};

class TestEnumerator {
public:
    TestEnumerator(const TestSpace& space, Scale scale, std::int64_t max_tests, bool needs_all)
        : space_(space),
          scale_(std::move(scale)),
          max_tests_(max_tests),
          needs_all_(needs_all),
          slots_(space.numbers()),
          test_(space.fixed()) {
        slots_.insert(slots_.end(), space.sequences().begin(), space.sequences().end());
    }

    std::optional<SmallTests> list() {
        try {
            visit(0);
        } catch (const TooManyTests&) {
            return std::nullopt;
        }
        return std::move(found_);
    }

private:
    void visit(std::size_t index) {
        if (index == slots_.size()) {
            if (std::ssize(found_.tests) == max_tests_) throw TooManyTests();
            found_.tests.push_back(test_);
            return;
        }
        const Slot slot = slots_[index];
        for (Datum& value : values(space_.range(slot), space_.lengths_of(slot, test_), 0)) {
            test_[slot] = std::move(value);
            visit(index + 1);
        }
        test_[slot] = {};
    }

    void clip_if(bool clipped) {
        if (clipped && needs_all_) throw TooManyTests();
        found_.is_all &= !clipped;
    }

    Datum::Items integers(const Range& range, const Integer& reach) {
        const Interval ends = range.ends(test_);
        const Integer low = std::max(ends.low, ends.origin() - reach);
        const Integer high = std::min(ends.high, ends.origin() + reach);
        clip_if(ends.low < low || high < ends.high);
        Datum::Items found;
        for (Integer number = low; number <= high; number = number + 1) found.emplace_back(number);
        return found;
    }

    Datum::Items values(const Range& range, const std::vector<std::int64_t>& lengths,
                        std::size_t level) {
        const Integer& reach = space_.is_length(range.slot) ? scale_.length : scale_.number;
        if (range.of_integers() && level == range.depth) return integers(range, reach);
        const bool is_word = level == range.depth;
        Datum::Items items = is_word ? range.letters.items() : values(range, lengths, level + 1);
        if (is_word && std::ssize(items) > reach + 1) {
            clip_if(true);
            items.resize(static_cast<std::size_t>(reach.clamped() + 1));
        }
        Datum::Items found;
        if (level < lengths.size()) {
            if (lengths[level] >= 0) add_products(items, lengths[level], is_word, found);
            return found;
        }
        const std::int64_t longest = std::min(reach.clamped() + 1, space_.max_word_length());
        clip_if(longest < space_.max_word_length());
        for (std::int64_t length = 1; length <= longest; ++length) {
            add_products(items, length, is_word, found);
        }
        return found;
    }

    /// Adds each sequence of `length` of these items.
    void add_products(const Datum::Items& items, std::int64_t length, bool is_word,
                      Datum::Items& found) {
        if (length > max_tests_) throw TooManyTests();
        std::int64_t count = 1;
        for (std::int64_t i = 0; i < length; ++i) {
            count *= std::ssize(items);
            if (count > max_tests_) throw TooManyTests();
        }
        listed_items_ += count * length;
        if (listed_items_ > TestSpace::max_items + 20 * max_tests_) throw TooManyTests();
        for (std::size_t number = 0; number < static_cast<std::size_t>(count); ++number) {
            Datum::Items chosen(static_cast<std::size_t>(length));
            std::size_t digits = number;
            for (std::size_t i = chosen.size(); i-- > 0; digits /= items.size()) {
                chosen[i] = items[digits % items.size()];
            }
            found.push_back(is_word ? Datum::word(std::move(chosen))
                                    : Datum::list(std::move(chosen)));
        }
    }

    const TestSpace& space_;
    Scale scale_;
    std::int64_t max_tests_;
    bool needs_all_;
    std::vector<Slot> slots_;
    Case test_;
    std::int64_t listed_items_ = 0;
    SmallTests found_{{}, true};
};

}  // namespace

std::optional<SmallTests> small_tests(const TestSpace& space, std::int64_t reach,
                                      std::int64_t length_reach, std::int64_t max_tests) {
    return TestEnumerator(space, {reach, length_reach}, max_tests, false).list();
}

std::optional<SmallTests> all_tests(const TestSpace& space, std::int64_t max_tests) {
    return TestEnumerator(space, {max_tests, max_tests}, max_tests, true).list();
}

}  // namespace grundy::app
