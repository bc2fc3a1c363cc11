// C++ text, compiled by the user's compiler and loaded.
#pragma once

#include <memory>
#include <string>

#include "base/compiling.hpp"
#include "grundy/core/budget.hpp"

namespace grundy::app {

class Library {
public:
    /// Compiles `source` as C++17 at -O2, or takes it from the cache. It may include only the files
    /// of runtime/, and of the C library use only memcpy and its kin; exceptions may pass through
    /// it. Null if it is not cached and must be. Throws NativeGaveUp if it cannot be compiled, and
    /// LimitReached.
    static std::unique_ptr<Library> load(const std::string& source, Compiling compiling,
                                         Budget& budget);

    /// Loads the bytes of a shared object, apart from any other copy of them. Throws BadInput.
    static std::unique_ptr<Library> load_copy(const std::string& bytes);

    explicit Library(void* handle) : handle_(handle) {}
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();

    /// An `extern "C"` function. Throws NativeGaveUp if there is none.
    template <class Function>
    Function* function(const char* name) const {
        return reinterpret_cast<Function*>(symbol(name));
    }

private:
    [[nodiscard]] void* symbol(const char* name) const;

    void* handle_;
};

}  // namespace grundy::app
