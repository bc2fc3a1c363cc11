#include "engine/native/tagged_words.hpp"

#include <bit>

#include "base/compiling.hpp"

namespace grundy::app {
namespace {

using native::Tag;
using native::u64;

void append_letters(std::vector<u64>& words, const std::string& text) {
    const std::size_t count = words.size();
    words.push_back(0);
    for (const char each : text) {
        const auto byte = static_cast<unsigned char>(each);
        const int ones = std::countl_one(byte);
        if (ones == 1) {
            words.back() = words.back() << 6 | (byte & 63);
        } else {
            words.push_back(byte & (0xff >> ones));
            ++words[count];
        }
    }
}

void append_utf8(std::string& text, u64 code) {
    const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((more == 0 ? 0 : 0xff80 >> more) | code >> (6 * more));
    for (int i = more; i-- > 0;) text += static_cast<char>(0x80 | (code >> (6 * i) & 63));
}

void append_value(std::vector<u64>& words, const Value& value) {
    const auto begin = [&](Tag tag) { words.push_back(static_cast<u64>(tag)); };
    switch (value.kind()) {
        case Value::Kind::none: return begin(Tag::none);
        case Value::Kind::boolean:
        case Value::Kind::integer:
            begin(value.kind() == Value::Kind::boolean ? Tag::boolean : Tag::integer);
            return words.push_back(static_cast<u64>(value.integer()));
        case Value::Kind::string: begin(Tag::string); return append_letters(words, value.text());
        case Value::Kind::tuple:
        case Value::Kind::frozenset:
            begin(value.kind() == Value::Kind::tuple ? Tag::tuple : Tag::set);
            words.push_back(value.items().size());
            for (const Value& item : value.items()) append_value(words, item);
            return;
        default: throw NativeGaveUp("a position holds an integer of more than 63 bits");
    }
}

Value take_value(const u64*& words) {
    const auto tag = static_cast<Tag>(*words++);
    if (tag == Tag::none) return {};
    const u64 word = *words++;
    if (tag == Tag::boolean) return word != 0;
    if (tag < Tag::string) return static_cast<std::int64_t>(word);
    if (tag == Tag::string) {
        std::string text;
        for (u64 i = 0; i < word; ++i) append_utf8(text, *words++);
        return text;
    }
    Value::Items items;
    for (u64 i = 0; i < word; ++i) items.push_back(take_value(words));
    return Value::container(tag == Tag::set ? Value::Kind::frozenset : Value::Kind::tuple,
                            std::move(items));
}

}  // namespace

std::vector<u64> to_words(const Value& position) {
    std::vector<u64> words;
    append_value(words, position);
    return words;
}

Value from_words(const u64* words) { return take_value(words); }

}  // namespace grundy::app
