#include "engine/check_record.hpp"

#include <fmt/core.h>

#include <bit>

#include "base/cache.hpp"
#include "base/marshal.hpp"

namespace grundy::app {
namespace {

constexpr unsigned thorough_checks = 6;
constexpr ProbeEffort thorough_effort{20'000, 1000, 16'000};
constexpr ProbeEffort brief_effort{200, 60, 0};

}  // namespace

CheckRecord::CheckRecord(Worker& worker, const std::string& kind, const Value& subject) {
    const auto before = static_cast<unsigned>(worker.count_check(kind));
    if (before >= thorough_checks && !std::has_single_bit(before)) return;
    std::string bytes;
    marshal(subject, bytes);
    key_ = fmt::format("check of {} {} {}", kind, code_fingerprint(), checksum(bytes));
}

ProbeEffort CheckRecord::effort() const { return is_thorough() ? thorough_effort : brief_effort; }

bool CheckRecord::passed_before() const { return is_thorough() && recall(key_).has_value(); }

void CheckRecord::record_pass() const {
    if (is_thorough()) remember(key_, "");
}

Value identity_of(const Game& game) {
    return Value::tuple({game.file().source, game.parameters(), game.misere()});
}

std::string fault_report(std::string_view what) {
    return fmt::format("grundy has a fault worth reporting: {}", what);
}

}  // namespace grundy::app
