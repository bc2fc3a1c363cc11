// How thorough a check against CPython should be, and whether it has passed before.
#pragma once

#include <string>
#include <string_view>

#include "rules/probes.hpp"

namespace grundy::app {

/// A table or a stress test may open thousands of games that differ only in their parameters. So
/// the first few checks of each kind, and then one in each doubling, are thorough, and are
/// remembered when they pass. The rest see only the start and a line of play.
class CheckRecord {
public:
    /// `subject` must hold all that the verdict depends on, but for our own code.
    CheckRecord(Worker& worker, const std::string& kind, const Value& subject);

    [[nodiscard]] bool is_thorough() const { return !key_.empty(); }
    [[nodiscard]] ProbeEffort effort() const;
    [[nodiscard]] bool passed_before() const;
    void record_pass() const;

private:
    std::string key_;
};

/// Its rules and parameters, as part of a subject.
Value identity_of(const Game& game);

/// The line that tells the user of a fault of ours.
std::string fault_report(std::string_view what);

}  // namespace grundy::app
