// The characters of an expression in the notation of games, and errors that point at one.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

#include "grundy/partizan/dyadic.hpp"

namespace grundy {

/// Thrown for text that is not a game.
class NotationError : public std::invalid_argument {
public:
    NotationError(const std::string& message, std::size_t offset)
        : std::invalid_argument(message), offset_(offset) {}

    /// The byte at which the fault was seen: the text's size if it ended too soon.
    [[nodiscard]] std::size_t offset() const { return offset_; }

private:
    std::size_t offset_;
};

namespace detail {

class NotationScanner {
public:
    explicit NotationScanner(std::string_view text) : text_(text) {}

    [[nodiscard]] std::size_t offset() const { return at_; }
    void move_to(std::size_t offset) { at_ = offset; }
    [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
    [[nodiscard]] bool at_digit() const { return peek() >= '0' && peek() <= '9'; }

    /// Skips white space, and returns the offset after it.
    std::size_t skip_space() {
        while (peek() == ' ' || (peek() >= '\t' && peek() <= '\r')) ++at_;
        return at_;
    }
    bool at_end() { return skip_space() == text_.size(); }

    /// Consumes `word` if it comes next, with no space before it.
    bool take_joined(std::string_view word) {
        if (!text_.substr(at_).starts_with(word)) return false;
        at_ += word.size();
        return true;
    }
    bool take(std::string_view word) {
        skip_space();
        return take_joined(word);
    }
    void expect(std::string_view word) {
        if (!take(word)) fail("expected '" + std::string(word) + "'");
    }

    /// Consumes a run of `symbol`, and returns its length.
    std::size_t take_run(char symbol) {
        const std::size_t begin = at_;
        while (peek() == symbol) ++at_;
        return at_ - begin;
    }

    /// Consumes digits. Their value must be below `limit`, which `name` describes.
    FixedPoint take_integer(FixedPoint limit, std::string_view name) {
        if (!at_digit()) fail("expected a digit");
        const std::size_t begin = at_;
        FixedPoint value = 0;
        for (; at_digit(); ++at_) {
            if (value > limit / 10 || value * 10 + (peek() - '0') >= limit) {
                throw NotationError("too large: the limit is " + std::string(name), begin);
            }
            value = value * 10 + (peek() - '0');
        }
        return value;
    }

    /// The name that comes next, if any, without consuming it. Downs (v, vv, v3) are not names.
    [[nodiscard]] std::string_view peek_name() const {
        constexpr std::string_view digits = "0123456789";
        constexpr std::string_view letters =
            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
        if (at_digit()) return {};
        const std::string_view name =
            text_.substr(at_, text_.find_first_not_of(letters, at_) - at_);
        const bool downs =
            name.find_first_not_of(digits, name.find_first_not_of('v')) == std::string_view::npos;
        return downs ? std::string_view() : name;
    }

    [[noreturn]] void fail(std::string_view message) const {
        throw NotationError(std::string(message), at_);
    }

private:
    std::string_view text_;
    std::size_t at_ = 0;
};

}  // namespace detail
}  // namespace grundy
