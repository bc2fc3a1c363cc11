// How many bits each part of a position takes in its key, learnt from the positions met so far.
#pragma once

#include <cstddef>
#include <vector>

#include "../../../runtime/native/abi.hpp"

namespace grundy::app {

/// A value that did not fit its field; see native::Machine::on_field_missed.
struct FieldMiss {
    int field;
    native::i64 value;
    bool tight;
};

class KeyLayout {
public:
    explicit KeyLayout(std::size_t fields);
    KeyLayout(const KeyLayout& other);
    KeyLayout& operator=(const KeyLayout&) = delete;

    [[nodiscard]] const native::Layout& layout() const { return layout_; }

    /// Makes room for the value, and for `spare_bits` more than it needs.
    void widen(const FieldMiss& miss, int spare_bits);

private:
    std::vector<native::Field> fields_;
    native::Layout layout_{};
    unsigned letters_ = 0;
};

}  // namespace grundy::app
