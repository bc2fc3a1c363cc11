#include "engine/native/key_layout.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace grundy::app {

KeyLayout::KeyLayout(std::size_t fields) : fields_(fields) {
    layout_.fields = fields_.data();
    std::ranges::fill(layout_.number_of, std::numeric_limits<unsigned short>::max());
}

KeyLayout::KeyLayout(const KeyLayout& other)
    : fields_(other.fields_), layout_(other.layout_), letters_(other.letters_) {
    layout_.fields = fields_.data();
}

void KeyLayout::widen(const FieldMiss& miss, int spare_bits) {
    native::Field& field = fields_[miss.field];
    if (miss.field == 0) {
        if (layout_.number_of[miss.value] < letters_) return;
        layout_.number_of[miss.value] = static_cast<unsigned short>(letters_);
        layout_.letter_of[letters_] = static_cast<unsigned char>(miss.value);
        field.top = letters_++;
        field.bits = static_cast<int>(std::bit_width(field.top));
        return;
    }
    // Offsets are taken modulo 2^64, so a range may wrap around.
    const auto value = static_cast<native::u64>(miss.value);
    const auto low = static_cast<native::u64>(field.low);
    if (value - low <= field.top) return;
    const bool below = miss.value < field.low;
    const native::u64 needed = below ? low + field.top - value : value - low;
    const bool wrapped = needed <= field.top;
    field.bits = wrapped ? 64 : std::min(static_cast<int>(std::bit_width(needed)) + spare_bits, 64);
    const bool exact = miss.tight && spare_bits == 0 && !wrapped;
    const native::u64 top = exact ? needed : ~0ULL >> (64 - field.bits);
    if (below) field.low = static_cast<native::i64>(low + field.top - top);
    field.top = top;
}

}  // namespace grundy::app
