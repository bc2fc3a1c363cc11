// The values that a judge's input can hold, and that laws compute with.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/integer.hpp"

namespace grundy::app {

/// An integer, a list, a word or nothing. A word is a sequence of code points, so that it is cut
/// and changed as a list is. Copies of a sequence share its items, and take time O(1).
class Datum {
public:
    using Items = std::vector<Datum>;
    /// Only laws make the last two. A set is sorted, and a dict is a sorted list of pairs.
    enum class Kind : std::uint8_t { list, word, set, dict };

    Datum() = default;
    Datum(Integer number) : content_(std::move(number)) {}
    Datum(std::int64_t number) : content_(Integer(number)) {}
    Datum(Items items, Kind kind)
        : content_(Sequence{std::make_shared<Items>(std::move(items)), kind}) {}
    static Datum list(Items items) { return {std::move(items), Kind::list}; }
    static Datum word(Items letters) { return {std::move(letters), Kind::word}; }
    static Datum word(std::string_view text);
    /// Sets become sorted lists. Nothing if an input cannot hold it.
    static Datum of(const Value& value);

    [[nodiscard]] bool is_absent() const { return content_.index() == 0; }
    [[nodiscard]] bool is_integer() const { return content_.index() == 1; }
    [[nodiscard]] bool is_sequence() const { return content_.index() == 2; }
    [[nodiscard]] bool is_word() const { return is_sequence() && kind() == Kind::word; }
    [[nodiscard]] bool is_list() const { return is_sequence() && kind() == Kind::list; }
    [[nodiscard]] Kind kind() const { return sequence().kind; }

    [[nodiscard]] const Integer& integer() const { return std::get<Integer>(content_); }
    [[nodiscard]] const Items& items() const { return *sequence().items; }
    [[nodiscard]] std::int64_t length() const { return std::ssize(items()); }
    [[nodiscard]] const Datum& at(std::int64_t index) const {
        return items().at(static_cast<std::size_t>(index));
    }
    /// The items, to be changed. They are copied first if they are shared.
    Items& own_items();
    /// A word if this is one, and otherwise a list.
    [[nodiscard]] Datum with_items(Items items) const {
        return {std::move(items), is_word() ? Kind::word : Kind::list};
    }
    [[nodiscard]] Datum with_item(std::int64_t index, Datum item) const;
    [[nodiscard]] Datum without(std::int64_t begin, std::int64_t count) const;

    /// Of an integer or a word.
    [[nodiscard]] std::string text() const;
    /// Lists become tuples, and nothing becomes None.
    [[nodiscard]] Value value() const;
    [[nodiscard]] std::size_t hash() const;
    friend bool operator==(const Datum& a, const Datum& b);
    /// Nothing, then the integers, then the sequences in the order of a dictionary.
    friend bool operator<(const Datum& a, const Datum& b);

private:
    struct Sequence {
        std::shared_ptr<Items> items;
        Kind kind;
    };
    [[nodiscard]] const Sequence& sequence() const { return std::get<Sequence>(content_); }

    std::variant<std::monostate, Integer, Sequence> content_;
};

std::size_t hash_of(const Datum::Items& items);

}  // namespace grundy::app
