// A lazy sequence, written as a coroutine. It stands in for C++23's std::generator.
#pragma once

#include <coroutine>
#include <exception>
#include <iterator>
#include <optional>
#include <utility>

namespace grundy::app {

/// What the coroutine takes by reference must outlive it. Yield a variable or the result of a
/// call: g++ 12 destroys a braced aggregate in a `co_yield` twice.
template <class T>
class Generator {
public:
    struct promise_type {  // NOLINT(readability-identifier-naming): the language's name
        Generator get_return_object() { return Generator(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() noexcept { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(T item) {
            current = std::move(item);
            return {};
        }
        void return_void() {}
        void unhandled_exception() { error = std::current_exception(); }

        std::optional<T> current;
        std::exception_ptr error;
    };

    struct Iterator {
        T& operator*() { return *item; }
        void operator++() { item = source->next(); }
        bool operator==(std::default_sentinel_t /*end*/) const { return !item; }

        Generator* source;
        std::optional<T> item;
    };

    Generator(Generator&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    Generator& operator=(Generator&&) = delete;
    ~Generator() {
        if (handle_) handle_.destroy();
    }

    /// The next item, or nothing at the end. Throws what the coroutine throws.
    std::optional<T> next() {
        if (handle_.done()) return std::nullopt;
        handle_.resume();
        if (handle_.promise().error) std::rethrow_exception(handle_.promise().error);
        return std::exchange(handle_.promise().current, std::nullopt);
    }

    Iterator begin() { return {this, next()}; }
    [[nodiscard]] std::default_sentinel_t end() const { return {}; }

private:
    using Handle = std::coroutine_handle<promise_type>;
    explicit Generator(Handle handle) : handle_(handle) {}

    Handle handle_;
};

}  // namespace grundy::app
