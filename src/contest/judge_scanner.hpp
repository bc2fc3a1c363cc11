// Strict and fast reading of a judge's input: numbers and words separated by any white space.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>

namespace grundy::app {

/// What the input should hold next.
struct JudgeField {
    std::string_view name;
    std::string_view owner = {};  ///< With "game", errors speak of "NAME of game 3".
    std::int64_t least = 0;
    std::int64_t most = std::numeric_limits<std::int64_t>::max();
};

/// Every failure throws BadInput with the line. Memory is O(1): the input passes through one small
/// buffer, because touching fresh pages would cost more than parsing them.
class JudgeScanner {
public:
    /// Writes up to `size` bytes and returns how many; 0 at the end of the input.
    using Source = std::function<std::size_t(char* into, std::size_t size)>;

    explicit JudgeScanner(Source source);
    /// `text` must outlive the scanner.
    explicit JudgeScanner(std::string_view text);

    /// The next number, which must lie within the field's bounds. `index` counts owners from 0.
    [[gnu::always_inline]] std::int64_t integer(const JudgeField& field, std::int64_t index = 0) {
        // The usual case is one separator and then plain digits, well inside the buffer.
        const char* at = cursor_;
        if (std::endian::native == std::endian::little && end_ - at >= lookahead) {
            if (at[0] == '\r' && at[1] == '\n') ++at;
            const char separator = *at++;
            const Digits digits = digits_at(at);
            at += digits.count;
            const auto value = static_cast<std::int64_t>(digits.value);
            if (is_plain_space(separator) && digits.count - 1 < 19 && is_space(*at) && value >= 0 &&
                value >= field.least && value <= field.most) {
                line_ += separator == '\n' ? 1 : 0;
                cursor_ = at;
                return value;
            }
        }
        return unusual_integer(field, index);
    }

    /// The next word, which must be `length` characters, each 0 or 1.
    std::string binary_word(std::string_view name, std::size_t length);

    /// Requires that only white space is left. `last` names what came before it.
    void finish(std::string_view last);

    /// The line of the latest number or word.
    [[nodiscard]] std::size_t line() const { return line_; }

    /// Throws BadInput for that line.
    [[noreturn]] void fail(std::string_view message) const;

private:
    struct Digits {
        std::uint64_t value;  // Exact for up to 19 digits.
        unsigned count;
    };

    static constexpr std::ptrdiff_t lookahead = 32;
    static constexpr int no_more = -1;

    static bool is_plain_space(char c) { return c == ' ' || c == '\n' || c == '\t'; }
    static bool is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

    /// The digits that lead the next eight bytes, converted all at once.
    static Digits eight_at(const char* at) {
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, at, sizeof bytes);
        bytes ^= 0x3030303030303030;
        // Adding 0x76 sets the top bit of a byte above 9. A carry spoils only later bytes.
        const std::uint64_t others = ((bytes + 0x7676767676767676) | bytes) & 0x8080808080808080;
        const auto count = static_cast<unsigned>(std::countr_zero(others)) / 8;
        bytes = bytes << (32 - 4 * count) << (32 - 4 * count);
        bytes = (bytes * (10 << 8 | 1)) >> 8 & 0x00ff00ff00ff00ff;
        bytes = (bytes * (100 << 16 | 1)) >> 16 & 0x0000ffff0000ffff;
        return {(bytes * (10'000ULL << 32 | 1)) >> 32, count};
    }

    /// Up to 24 digits.
    [[gnu::always_inline]] static Digits digits_at(const char* at) {
        static constexpr std::array<std::uint32_t, 9> power{
            1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};
        const Digits first = eight_at(at);
        if (first.count < 8) return first;
        const Digits second = eight_at(at + 8);
        const std::uint64_t value = first.value * power[second.count] + second.value;
        if (second.count < 8) return {value, 8 + second.count};
        const Digits third = eight_at(at + 16);
        return {value * power[third.count] + third.value, 16 + third.count};
    }

    std::int64_t unusual_integer(const JudgeField& field, std::int64_t index);
    int peek() {
        return cursor_ != end_ || refill() ? static_cast<unsigned char>(*cursor_) : no_more;
    }
    bool refill();
    void skip_byte_order_mark();
    /// Moves to the next word. Returns false at the end of the input.
    bool skip_space();
    /// Reads on to the end of a word that began with `start`, and returns it fit for a message.
    std::string quoted_word(std::string start);

    Source source_;
    std::unique_ptr<char[]> buffer_;
    const char* cursor_ = nullptr;
    const char* end_ = nullptr;
    std::size_t line_ = 1;
    bool exhausted_ = false;
};

}  // namespace grundy::app
