// Python's plain values, as they cross between the command and CPython.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace grundy::app {

/// An accessor of the wrong kind throws std::logic_error: that is a fault of ours.
class Value {
public:
    enum class Kind : std::uint8_t {
        none,
        boolean,
        integer,      ///< fits 64 signed bits
        big_integer,  ///< does not; `text` holds it in decimal
        real,
        string,
        bytes,
        tuple,
        list,
        set,
        frozenset,
        dict,  ///< `items` holds key, value, key, value, ...
    };
    using Items = std::vector<Value>;

    Value() = default;
    template <std::integral Integer>
    Value(Integer number) : kind_(Kind::integer), number_(static_cast<std::int64_t>(number)) {
        if constexpr (std::same_as<Integer, bool>) {
            kind_ = Kind::boolean;
        } else if constexpr (std::unsigned_integral<Integer>) {
            if (number_ < 0) *this = decimal(std::to_string(number));
        }
    }
    explicit Value(double number);
    Value(std::string text) : kind_(Kind::string), text_(std::move(text)) {}
    Value(std::string_view text) : Value(std::string(text)) {}
    Value(const char* text) : Value(std::string(text)) {}
    /// A list of strings.
    Value(const std::vector<std::string>& texts);

    /// The integer written in `digits`, which may have a minus sign.
    static Value decimal(std::string digits);
    static Value bytes(std::string content);
    /// A container of the given kind. A set's items are sorted.
    static Value container(Kind kind, Items items);
    static Value tuple(Items items) { return container(Kind::tuple, std::move(items)); }
    static Value list(Items items = {}) { return container(Kind::list, std::move(items)); }
    static Value dict() { return container(Kind::dict, {}); }

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] bool is_none() const { return kind_ == Kind::none; }
    /// Whether `integer` may be called. As in Python, a bool is an integer.
    [[nodiscard]] bool is_small_integer() const {
        return kind_ == Kind::integer || kind_ == Kind::boolean;
    }
    /// Of any size, and not a bool.
    [[nodiscard]] bool is_integer() const {
        return kind_ == Kind::integer || kind_ == Kind::big_integer;
    }
    [[nodiscard]] bool is_container() const { return kind_ >= Kind::tuple; }

    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] bool boolean() const { return integer() != 0; }
    [[nodiscard]] double real() const;
    /// Of a string (UTF-8), bytes or a big integer.
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] const Items& items() const;
    [[nodiscard]] std::vector<std::string> texts() const;
    [[nodiscard]] const Value& at(std::size_t index) const { return items().at(index); }
    /// An item, moved out.
    [[nodiscard]] Value take(std::size_t index) && { return std::move(items_.at(index)); }

    /// A dict's value for a string key, or null. Time O(size).
    [[nodiscard]] const Value* find(std::string_view key) const;
    [[nodiscard]] const Value& at(std::string_view key) const;
    /// Of a dict whose keys are strings. They refer to it.
    [[nodiscard]] std::vector<std::pair<const std::string&, const Value&>> entries() const;
    [[nodiscard]] std::vector<std::string> keys() const;
    /// Adds a dict's key at the end, or replaces its value.
    Value& set(std::string_view key, Value value);
    void replace(std::size_t index, const Value& item) { items_.at(index) = item; }
    /// Adds to a list or tuple.
    void push_back(Value item);

    /// As in Python, True equals 1. The order is total: by kind, then by content.
    friend bool operator==(const Value& a, const Value& b) { return compare(a, b) == 0; }
    friend bool operator<(const Value& a, const Value& b) { return compare(a, b) < 0; }

private:
    static int compare(const Value& a, const Value& b);

    Kind kind_ = Kind::none;
    std::int64_t number_ = 0;
    std::string text_;
    Items items_;
};

/// The dict `base`, with the entries of `more` added or put in place of its own.
Value merged(Value base, const Value& more);

/// The value as a Python literal.
std::string to_python(const Value& value);

}  // namespace grundy::app
