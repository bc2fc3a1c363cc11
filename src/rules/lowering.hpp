// The functions of a Python rules file as terms, by symbolic execution in the worker.
#pragma once

#include "rules/game.hpp"
#include "term/guarded.hpp"

namespace grundy::app {

/// Every member, and the constructor, may throw Unsupported. Each translation has been compared
/// with CPython, on both sides of each branch; one that differs is reported as a fault, and
/// refused.
class Lowering {
public:
    enum class DoublingLoops : std::uint8_t {
        as_written,
        as_powers,  ///< `p = 1; while p <= bound: ...; p *= 2` becomes a loop over exponents
    };

    /// The parameters named in `symbolic` stay variables; the others have their values in `game`.
    Lowering(const Game& game, const std::vector<std::string>& symbolic,
             DoublingLoops doubling = DoublingLoops::as_written);
    Lowering(const Lowering&) = delete;
    Lowering& operator=(const Lowering&) = delete;
    ~Lowering();

    /// What loading the file requires of the parameters.
    [[nodiscard]] const std::vector<Obligation>& obligations() const { return obligations_; }

    /// Its variable, or the value that it has once the file has run.
    [[nodiscard]] Symbolic parameter(const std::string& name) const;

    // `values` are the command line's.

    /// The arguments of `start`, or of `moves` if that is skipped, with the defaults filled in.
    [[nodiscard]] SymbolicValues start_arguments(const SymbolicValues& values) const;
    [[nodiscard]] GuardedStart start(const SymbolicValues& values) const;
    [[nodiscard]] GuardedTerm valid(const SymbolicValues& values) const;

    /// The moves from the forms of `starts`, and from all that follow. A split into a varying
    /// number of equal parts is refused unless `copies`.
    [[nodiscard]] GuardedGame states(const std::vector<Symbolic>& starts, bool copies) const;
    [[nodiscard]] GuardedTerm score(const Symbolic& form) const;

    /// `claim_<kind>` of `source`, or of the rules if that is empty, as an integer: 0 or 1 for
    /// "wins", and 0, 1 or 2 for the outcomes "win", "loss" and "draw". It may not read the
    /// parameters in `hidden`.
    [[nodiscard]] GuardedTerm claim(std::string_view kind, const std::string& source,
                                    const SymbolicValues& arguments,
                                    const std::vector<std::string>& hidden = {}) const;

private:
    Worker& worker_;
    std::int64_t handle_ = 0;
    std::vector<Obligation> obligations_;
};

}  // namespace grundy::app
