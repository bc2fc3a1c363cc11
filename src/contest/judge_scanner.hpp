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

    /// The next eight bytes, with each digit turned into its value.
    static std::uint64_t eight_at(const char* at) {
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, at, sizeof bytes);
        return bytes ^ 0x3030303030303030;
    }

    /// Nonzero if some byte is no digit, and then its lowest bit lies in the first such byte.
    static std::uint64_t non_digits(std::uint64_t bytes) {
        // Adding 0x76 sets the top bit of a byte above 9. A carry spoils only later bytes.
        return ((bytes + 0x7676767676767676) | bytes) & 0x8080808080808080;
    }

    /// The number that eight digits spell: pairs are joined, then fours, then both halves.
    static std::uint64_t joined(std::uint64_t digits) {
        digits = (digits * (10 << 8 | 1)) >> 8 & 0x00ff00ff00ff00ff;
        digits = (digits * (100 << 16 | 1)) >> 16 & 0x0000ffff0000ffff;
        return (digits * (10'000ULL << 32 | 1)) >> 32;
    }

    /// Reads at most 24 bytes, and so gives up on longer numbers.
    [[gnu::always_inline]] static Digits digits_at(const char* at) {
        static constexpr std::array<std::uint64_t, 8> power{1,      10,      100,       1'000,
                                                            10'000, 100'000, 1'000'000, 10'000'000};
        std::uint64_t value = 0;
#pragma GCC unroll 3
        for (unsigned read = 0; read < 24; read += 8) {
            const std::uint64_t bytes = eight_at(at + read);
            if (const std::uint64_t others = non_digits(bytes); others != 0) {
                const auto count = static_cast<unsigned>(std::countr_zero(others)) / 8;
                return {value * power[count] + joined(bytes << 8 << (56 - 8 * count)),
                        read + count};
            }
            value = value * 100'000'000 + joined(bytes);
        }
        return {0, 0};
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
