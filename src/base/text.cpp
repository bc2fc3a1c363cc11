#include "base/text.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <clocale>
#include <cstdint>
#include <cwctype>
#include <system_error>

#include "base/errors.hpp"
#include "base/files.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t max_text_bytes = 64 << 20;
constexpr wchar_t replacement_character = 0xFFFD;

/// Appends as much of `input` as is well formed, and returns how many bytes that was.
template <class Text>
std::size_t convert(const char* from, const char* to, std::string_view input, Text& output) {
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        throw std::system_error(errno, std::generic_category(), std::string("cannot read ") + from);
    }
    char* source = const_cast<char*>(input.data());  // which iconv only reads
    std::size_t unread = input.size();
    for (bool more = true; more;) {
        std::array<typename Text::value_type, 1024> chunk;
        char* into = reinterpret_cast<char*>(chunk.data());
        std::size_t room = sizeof chunk;
        more = iconv(converter, &source, &unread, &into, &room) == SIZE_MAX && errno == E2BIG;
        output.append(chunk.data(), (sizeof chunk - room) / sizeof chunk[0]);
    }
    iconv_close(converter);
    return input.size() - unread;
}

}  // namespace

bool is_utf16(std::string_view bytes) {
    return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
}

std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

std::string utf8_from_utf16(std::string_view bytes) {
    std::string text;
    if (const std::size_t read = convert("UTF-16", "UTF-8", bytes, text); read < bytes.size()) {
        throw BadInput("the input begins as UTF-16, but is not at byte " +
                       std::to_string(read + 1));
    }
    return text;
}

std::string read_text(const std::string& path) {
    std::string bytes = read_file(path, max_text_bytes);
    std::string text;
    if (convert(is_utf16(bytes) ? "UTF-16" : "UTF-8", "UTF-8", bytes, text) < bytes.size()) {
        throw BadInput(path + ":" + std::to_string(std::ranges::count(text, '\n') + 1) +
                       ": not UTF-8 text; save the file as UTF-8");
    }
    bytes.clear();
    char previous = 0;
    for (const char letter : without_byte_order_mark(text)) {
        if (letter != '\n' || previous != '\r') bytes += letter == '\r' ? '\n' : letter;
        previous = letter;
    }
    return bytes;
}

std::wstring code_points(std::string_view text) {
    std::wstring letters;
    while (true) {
        text.remove_prefix(convert("UTF-8", "WCHAR_T", text, letters));
        if (text.empty()) return letters;
        letters += replacement_character;
        text.remove_prefix(1);
    }
}

std::string utf8(std::wstring_view letters) {
    std::string text;
    convert("WCHAR_T", "UTF-8",
            {reinterpret_cast<const char*>(letters.data()), letters.size() * sizeof(wchar_t)},
            text);
    return text;
}

std::string case_folded(std::string_view text) {
    static const auto unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    std::wstring letters = code_points(text);
    for (wchar_t& letter : letters) {
        const auto code = std::bit_cast<std::wint_t>(letter);
        letter = static_cast<wchar_t>(unicode != nullptr ? towlower_l(code, unicode)
                                                         : std::towlower(code));
    }
    return utf8(letters);
}

std::string shortened(std::string_view text, std::size_t max_letters) {
    const std::wstring letters = code_points(text.substr(0, 4 * max_letters + 4));
    if (letters.size() <= max_letters) return utf8(letters);
    return utf8(letters.substr(0, max_letters - 3)) + "...";
}

std::string_view take_word(std::string_view& text) {
    const auto is_space = [](char letter) {
        return letter == ' ' || (letter >= '\t' && letter <= '\r');
    };
    const char* const begin = std::ranges::find_if_not(text, is_space);
    const char* const end = std::find_if(begin, text.end(), is_space);
    text = {end, text.end()};
    return {begin, end};
}

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

}  // namespace grundy::app
