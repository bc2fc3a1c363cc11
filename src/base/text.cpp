#include "base/text.hpp"

#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <system_error>

#include "base/errors.hpp"

namespace grundy::app {

bool is_utf16(std::string_view bytes) {
    return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
}

std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

std::string utf8_from_utf16(std::string bytes) {
    std::string text(2 * bytes.size(), '\0');
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        throw std::system_error(errno, std::generic_category(), "cannot read UTF-16");
    }
    char* from = bytes.data();
    char* into = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &from, &unread, &into, &room);
    iconv_close(converter);
    if (unread > 0) {
        throw BadInput("the input begins as UTF-16, but is not at byte " +
                       std::to_string(bytes.size() - unread + 1));
    }
    text.resize(text.size() - room);
    return text;
}

}  // namespace grundy::app
