#include "compile/scouts.hpp"

#include <algorithm>
#include <system_error>

namespace grundy::app {
namespace {

/// Below this time for a position, handing it to another core costs about what it saves.
constexpr std::chrono::nanoseconds worth_scouting(1500);
/// The search numbers every position itself, so more would mostly wait for it.
constexpr int most_scouts = 3;
constexpr std::size_t review_period = 4096;
constexpr std::size_t most_requests = 512;

}  // namespace

Scouts::Scouts(const CompiledRules& rules, int threads)
    : rules_(rules), most_(std::clamp(threads - 1, 0, most_scouts)) {}

void Scouts::sample(Budget::Clock::duration time, bool last) {
    // A sample may include a spell in which the thread did not run.
    sampled_ += std::min<Budget::Clock::duration>(time, 4 * worth_scouting);
    if (!last || ++samples_ < 16) return;
    hiring_ = sampled_ > samples_ * worth_scouting;
    sampled_ = {};
    samples_ = 0;
}

void Scouts::direct(bool reported, std::size_t first, native::Task task, const KeyTable& table,
                    const KeyLayout& layout) {
    if (std::exchange(hiring_, false)) hire(layout);
    reported_ += reported ? 1 : 0;
    if (expanded_ - reviewed_ == review_period) {
        reviewed_ = expanded_;
        if (std::exchange(reported_, 0) < review_period / 8) {
            dismiss();
            next_try_ = expanded_ + expanded_ / 4;
        }
    }
    if (team_.empty()) return;
    // The search takes the first at once, and then the others in order.
    std::array<native::u64, 2> room{};
    for (std::size_t id = std::min(table.size(), first + most_requests); id-- > first + 1;) {
        const std::span key(table.words(id, room), table.word_count(id));
        team_[id % team_.size()]->ask(id / team_.size(), key, task, table.buckets());
    }
}

void Scouts::hire(const KeyLayout& layout) {
    reviewed_ = expanded_;
    reported_ = 0;
    try {
        while (team_.size() < most_) team_.push_back(std::make_unique<Scout>(rules_, layout));
    } catch (const std::system_error&) {
        most_ = team_.size();  // there are no more threads to be had
    }
}

}  // namespace grundy::app
