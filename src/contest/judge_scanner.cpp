#include "contest/judge_scanner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t scanner_buffer_size = std::size_t{1} << 16;
constexpr std::size_t longest_quoted_word = 30;

constexpr std::size_t max_utf16_bytes = std::size_t{256} << 20;

JudgeScanner::Source source_of_text(std::string_view text) {
    return [text](char* into, std::size_t size) mutable {
        const std::size_t count = text.copy(into, size);
        text.remove_prefix(count);
        return count;
    };
}

/// The same, for a text that it owns.
JudgeScanner::Source source_of_string(std::string text) {
    const auto kept = std::make_shared<std::string>(std::move(text));
    return [kept, source = source_of_text(*kept)](char* into, std::size_t size) {
        return source(into, size);
    };
}

std::string field_label(const JudgeField& field, std::int64_t index) {
    if (field.owner.empty()) return std::string(field.name);
    return fmt::format("{} of {} {}", field.name, field.owner, index + 1);
}

}  // namespace

JudgeScanner::JudgeScanner(Source source)
    : source_(std::move(source)),
      buffer_(std::make_unique_for_overwrite<char[]>(scanner_buffer_size)) {
    skip_byte_order_mark();
}

JudgeScanner::JudgeScanner(std::string_view text) : JudgeScanner(source_of_text(text)) {}

void JudgeScanner::skip_byte_order_mark() {
    std::size_t size = 0;
    while (size < 3 && !exhausted_) {
        const std::size_t count = source_(buffer_.get() + size, scanner_buffer_size - size);
        exhausted_ = count == 0;
        size += count;
    }
    const std::string_view start(buffer_.get(), size);
    cursor_ = without_byte_order_mark(start).data();
    end_ = buffer_.get() + size;
    if (!is_utf16(start)) return;
    std::string bytes(start);
    while (refill()) {
        bytes.append(cursor_, end_);
        if (bytes.size() > max_utf16_bytes)
            throw BadInput("an input in UTF-16 may have at most 256 MB");
    }
    source_ = source_of_string(utf8_from_utf16(std::move(bytes)));
    exhausted_ = false;
    cursor_ = end_;
}

bool JudgeScanner::refill() {
    // A terminal would wait for more if it were asked again after the end.
    if (exhausted_) return false;
    cursor_ = buffer_.get();
    end_ = cursor_ + source_(buffer_.get(), scanner_buffer_size);
    exhausted_ = cursor_ == end_;
    return !exhausted_;
}

bool JudgeScanner::skip_space() {
    std::size_t breaks = 0;
    for (int previous = 0; is_space(peek()); previous = static_cast<unsigned char>(*cursor_++)) {
        if (*cursor_ == '\r' || (*cursor_ == '\n' && previous != '\r')) ++breaks;
    }
    if (peek() == no_more) return false;
    line_ += breaks;
    return true;
}

std::string JudgeScanner::quoted_word(std::string start) {
    while (start.size() <= longest_quoted_word && peek() != no_more && !is_space(peek())) {
        start += *cursor_++;
    }
    std::string quoted = "'";
    for (const char c : std::string_view(start).substr(0, longest_quoted_word)) {
        const auto byte = static_cast<unsigned char>(c);
        quoted += byte > ' ' && byte <= '~' ? std::string(1, c) : fmt::format("\\x{:02x}", byte);
    }
    return quoted + (start.size() > longest_quoted_word ? "...'" : "'");
}

std::int64_t JudgeScanner::unusual_integer(const JudgeField& field, std::int64_t index) {
    if (!skip_space()) {
        fail(fmt::format("expected {}, but the input ends", field_label(field, index)));
    }
    std::string text;
    const bool negative = peek() == '-';
    if (negative || peek() == '+') text += *cursor_++;
    const std::size_t sign = text.size();
    std::int64_t value = 0;
    bool overflow = false;
    for (; peek() >= '0' && peek() <= '9'; ++cursor_) {
        if (text.size() > longest_quoted_word && overflow) break;
        if (text.size() <= longest_quoted_word) text += *cursor_;
        const int digit = negative ? '0' - *cursor_ : *cursor_ - '0';
        overflow = overflow || __builtin_mul_overflow(value, 10, &value) ||
                   __builtin_add_overflow(value, digit, &value);
    }
    if (!overflow && (text.size() == sign || (peek() != no_more && !is_space(peek())))) {
        fail(fmt::format("expected {} as a whole number, but found {}", field_label(field, index),
                         quoted_word(text)));
    }
    if (overflow || value < field.least || value > field.most) {
        const bool low = overflow ? negative : value < field.least;
        fail(fmt::format("expected {} to be at {} {}, but found {}", field_label(field, index),
                         low ? "least" : "most", low ? field.least : field.most,
                         quoted_word(text)));
    }
    return value;
}

std::string JudgeScanner::binary_word(std::string_view name, std::size_t length) {
    if (!skip_space()) fail(fmt::format("expected {}, but the input ends", name));
    std::string word;
    while (word.size() <= length && (peek() == '0' || peek() == '1')) {
        const char* stop = std::find_if(cursor_, end_, [](char c) { return (c | 1) != '1'; });
        word.append(cursor_, stop);
        cursor_ = stop;
    }
    if (word.size() > length) {
        fail(fmt::format("expected {} to be {} digits, but found more", name, length));
    }
    if (peek() != no_more && !is_space(peek())) {
        fail(fmt::format("expected digit {} of {} to be 0 or 1, but found {}", word.size() + 1,
                         name, quoted_word({})));
    }
    if (word.size() < length) {
        fail(fmt::format("expected {} to be {} digits, but found {}", name, length, word.size()));
    }
    return word;
}

void JudgeScanner::finish(std::string_view last) {
    if (!skip_space()) return;
    fail(fmt::format("expected the input to end after {}, but found {}", last, quoted_word({})));
}

void JudgeScanner::fail(std::string_view message) const {
    throw BadInput(fmt::format("line {}: {}", line_, message));
}

}  // namespace grundy::app
