// The statements that a proof consists of, each with the text that shows it.
#pragma once

#include <span>

#include "law/law.hpp"
#include "law/smt/solver.hpp"

namespace grundy::app::smt {

/// A statement that is really false at `point`.
struct Failure {
    Term premise, conclusion;
    Bindings point;
};

/// The message says why.
class NotProved : public std::runtime_error {
public:
    explicit NotProved(const std::string& reason) : std::runtime_error(reason) {}
    NotProved(const std::string& reason, Failure failure)
        : std::runtime_error(reason), failure_(std::make_shared<Failure>(std::move(failure))) {}

    /// Null unless a statement is false.
    [[nodiscard]] const Failure* failure() const { return failure_.get(); }

private:
    std::shared_ptr<const Failure> failure_;
};

/// Whether it is one of ours; no name in the rules can have a prime.
inline bool is_primed(const std::string& name) { return name.find('\'') != std::string::npos; }

/// Such as `n=3, m=2`.
std::string spelled(const Bindings& point);

/// Values of `names` among which a violation is sought before the solver is asked.
struct Seen {
    Variables names;
    std::span<const Sample> samples;
};

class Obligations {
public:
    explicit Obligations(Solver& solver) : solver_(solver) {}

    [[nodiscard]] Solver& solver() const { return solver_; }

    Answer attempt(const Term& premise, const Term& conclusion, const Seen& seen = {});
    /// Requires that it is proved.
    void record(std::string_view name, std::string title, const Answer& answer);
    /// Proves that `premise` implies `conclusion`, or throws NotProved.
    void require(std::string_view name, const std::string& title, const Term& premise,
                 const Term& conclusion, const Seen& seen = {});
    /// The same, that none of `all` is ever broken.
    void require_met(std::string_view name, const Term& premise,
                     const std::vector<Obligation>& all);

    Certificate certificate;

private:
    Solver& solver_;
};

}  // namespace grundy::app::smt
