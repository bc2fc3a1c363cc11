// The values that a judge's input can hold, and a test as a value for each name.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "domain/integer.hpp"

namespace grundy::app {

/// An integer, a list, a word or nothing. A word is a sequence of code points, so that it is cut
/// and changed as a list is. Sequences never change, so a copy takes time O(1).
class Datum {
public:
    using Items = std::vector<Datum>;

    Datum() = default;
    Datum(Integer number) : content_(std::move(number)) {}
    Datum(std::int64_t number) : content_(Integer(number)) {}
    static Datum list(Items items) { return {std::move(items), false}; }
    static Datum word(Items letters) { return {std::move(letters), true}; }
    static Datum word(std::string_view text);
    /// Sets become sorted lists. Nothing if an input cannot hold it.
    static Datum of(const Value& value);

    [[nodiscard]] bool is_absent() const { return content_.index() == 0; }
    [[nodiscard]] bool is_integer() const { return content_.index() == 1; }
    [[nodiscard]] bool is_sequence() const { return content_.index() == 2; }
    [[nodiscard]] bool is_word() const { return is_sequence() && sequence().is_word; }
    [[nodiscard]] bool is_list() const { return is_sequence() && !sequence().is_word; }

    [[nodiscard]] const Integer& integer() const { return std::get<Integer>(content_); }
    [[nodiscard]] const Items& items() const { return *sequence().items; }
    [[nodiscard]] std::int64_t length() const { return std::ssize(items()); }
    [[nodiscard]] const Datum& at(std::int64_t index) const {
        return items().at(static_cast<std::size_t>(index));
    }
    /// A list if this is one, and otherwise a word.
    [[nodiscard]] Datum with_items(Items items) const { return {std::move(items), is_word()}; }
    [[nodiscard]] Datum with_item(std::int64_t index, Datum item) const;
    [[nodiscard]] Datum without(std::int64_t begin, std::int64_t count) const;

    /// Of an integer or a word.
    [[nodiscard]] std::string text() const;
    /// Lists become tuples, and nothing becomes None.
    [[nodiscard]] Value value() const;
    [[nodiscard]] std::size_t hash() const;
    friend bool operator==(const Datum& a, const Datum& b);

private:
    struct Sequence {
        std::shared_ptr<const Items> items;
        bool is_word;
    };
    Datum(Items items, bool is_word)
        : content_(Sequence{std::make_shared<const Items>(std::move(items)), is_word}) {}
    [[nodiscard]] const Sequence& sequence() const { return std::get<Sequence>(content_); }

    std::variant<std::monostate, Integer, Sequence> content_;
};

/// The number of a name.
using Slot = std::size_t;

/// Numbers the names of a problem.
class Names {
public:
    /// Adds the name if it is new.
    Slot add(std::string_view name);
    [[nodiscard]] std::optional<Slot> find(std::string_view name) const;
    [[nodiscard]] const std::string& operator[](Slot slot) const { return names_.at(slot); }
    [[nodiscard]] std::size_t size() const { return names_.size(); }

private:
    std::vector<std::string> names_;
};

/// One test: a value in the slot of each name, but for the count of tests.
using Case = std::vector<Datum>;

struct CaseHash {
    std::size_t operator()(const Case& test) const;
};

Case with_value(Case test, Slot slot, Datum value);

/// How many numbers and letters it holds, if its rows are of one length. A test has at least 1.
std::int64_t weight(const Datum& value);
std::int64_t weight(const Case& test);

/// Puts lighter tests first, and of equal weights the one whose numbers and letters sum to less.
void sort_by_size(std::vector<Case>& tests);

/// The first of each set of equal tests.
std::vector<Case> distinct(std::vector<Case> tests);

}  // namespace grundy::app
