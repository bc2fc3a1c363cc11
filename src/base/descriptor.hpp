// File descriptors that close themselves.
#pragma once

#include <string_view>
#include <utility>

namespace grundy::app {

class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    /// -1 when closed.
    [[nodiscard]] int number() const { return number_; }
    void close();

private:
    int number_ = -1;
};

/// Neither end is inherited by a child unless it is passed on.
struct Pipe {
    Pipe();
    Descriptor read;
    Descriptor write;
};

/// Writes all of `bytes`; false, with errno set, if that fails.
bool write_all(int descriptor, std::string_view bytes);

}  // namespace grundy::app
