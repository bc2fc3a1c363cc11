// Runs a Module. Its twin is CPython on the printed text. A bool is the integer 0 or 1.
#pragma once

#include <memory>
#include <span>

#include "base/datum.hpp"
#include "term/arithmetic.hpp"
#include "term/module.hpp"

namespace grundy::app {

/// One thread may use it at a time.
class Interpreter {
public:
    explicit Interpreter(const Module& module);
    /// For a function of `arguments` that returns the term.
    Interpreter(const Term& term, std::vector<std::string> arguments);
    Interpreter(Interpreter&&) noexcept;
    Interpreter& operator=(Interpreter&&) noexcept;
    ~Interpreter();

    /// The names that the module reads and does not set.
    [[nodiscard]] const std::vector<std::string>& globals() const;
    /// By its place among `globals`. Until then it is None.
    void set_global(std::size_t place, Datum value);

    /// Bounds the turns of loops and the calls within one `call`; by default to 200 million.
    void limit_steps(std::int64_t max_steps);

    /// Calls the last function. Throws Undefined, also past the steps or 900 nested calls.
    Datum call(std::span<const Datum> arguments);

private:
    class Machine;
    std::unique_ptr<Machine> machine_;
};

}  // namespace grundy::app
