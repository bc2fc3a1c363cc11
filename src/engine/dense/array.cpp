#include "engine/dense/array.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "base/thread_pool.hpp"
#include "engine/dense/loop_source.hpp"

namespace grundy::app::dense {
namespace {

constexpr Int word_limit = 64;
constexpr Int highest_limit = Int{1} << 30;
/// Keeps every remoteness below Worths<int>::lost.
constexpr double max_cells = 2e9;

std::size_t value_bytes(Int limit) { return limit <= 1 << 8 ? 1 : limit <= 1 << 16 ? 2 : 4; }

/// What runtime/dense/arrays.hpp asks for.
std::string definitions(const Goal& goal, Int limit) {
    const bool small = goal.nimbers && limit == word_limit;
    const std::size_t bytes = value_bytes(limit);
    return fmt::format(
        "using Value = unsigned {};\nusing Worth = {};\nusing Seen = unsigned {};\n"
        "constexpr bool nimbers = {}, small = {}, outcomes = {};\n"
        "constexpr bool sums = {}, results = {}, misere = {};\n",
        bytes == 1   ? "char"
        : bytes == 2 ? "short"
                     : "int",
        goal.remoteness ? "int" : "signed char", small ? "long long" : "char", goal.nimbers, small,
        goal.outcomes, goal.sums, goal.results, goal.misere);
}

std::unique_ptr<Library> load_loop(const Plan& plan, const Order& order, const std::string& defined,
                                   Compiling compiling) {
    return Library::load(defined + loop_source(plan.flat(), order), compiling, plan.budget());
}

/// The first slices of `box`, as many as are in memory at once: enough that sliding costs little,
/// and few enough to stay in the processor's cache.
Box held_part(Box box, Int reach) {
    constexpr double fewest_cells = 1 << 16;
    constexpr double fewest_cells_to_forget = 1 << 20;
    const auto all = static_cast<double>(box.extent(0));
    const double slices =
        std::max(8 * static_cast<double>(reach), fewest_cells * all / box.volume());
    if (reach > 0 && box.volume() >= fewest_cells_to_forget && 2 * slices <= all) {
        box.high[0] = box.low[0] + static_cast<Int>(slices) - 1;
    }
    return box;
}

bool in_halves(const Box& box, Shortcuts shortcuts) {
    return shortcuts.halves && held_part(box, shortcuts.reach).high == box.high;
}

/// What is left of `goal` if the values are found apart.
Goal own_goal(Goal goal, const Box& box, Shortcuts shortcuts) {
    if (shortcuts.values_apart && goal.remoteness && !in_halves(box, shortcuts))
        goal.nimbers = false;
    return goal;
}

}  // namespace

bool is_affordable(const Box& box, const Goal& goal, const Budget& budget, Shortcuts shortcuts) {
    for (std::size_t axis = 0; axis < box.order.size(); ++axis) {
        if (std::max(-box.low[axis], box.high[axis]) >= coordinate_bound) return false;
    }
    return box.volume() <= max_cells &&
           held_part(box, shortcuts.reach).volume() * goal.cell_bytes() <=
               static_cast<double>(budget.memory_limit());
}

bool is_cached(const Plan& plan, const Box& box, const Goal& goal, Shortcuts shortcuts) {
    const std::string defined = definitions(own_goal(goal, box, shortcuts), word_limit);
    return load_loop(plan, box.order, defined, Compiling::cached_only) != nullptr;
}

Array::Array(const Plan& plan, Box box, const Goal& goal, Shortcuts shortcuts)
    : goal_(own_goal(goal, box, shortcuts)),
      budget_(plan.budget()),
      size_(static_cast<Int>(box.volume())),
      limit_(word_limit) {
    PoolTask<std::unique_ptr<Array>> values;
    if (goal.nimbers != goal_.nimbers) {
        values = PoolTask<std::unique_ptr<Array>>([&plan, box, shortcuts] {
            const Goal only_values{.nimbers = true, .outcomes = false};
            return std::make_unique<Array>(plan, box, only_values, Shortcuts{shortcuts.reach});
        });
    }
    const bool halves = in_halves(box, shortcuts);
    const Int last_slice = box.high[0];
    box_ = held_part(std::move(box), shortcuts.reach);
    capacity_ = static_cast<Int>(box_.volume());
    const auto cells = static_cast<std::size_t>(capacity_ + padding);
    const auto bytes = static_cast<std::size_t>(capacity_ * goal.cell_bytes());
    budget_.reserve(bytes);
    if (goal_.nimbers) values_ = Pages(cells, true);
    if (goal_.outcomes) worths_ = Pages(cells * (goal.remoteness ? sizeof(int) : 1), true);

    Job job{};
    for (std::size_t axis = 0; axis < box_.order.size(); ++axis) {
        job.low[axis] = box_.low[axis];
        job.extent[axis] = box_.extent(axis);
    }
    job.parameters = plan.parameters().data();
    job.values = values_.as<void>();
    job.worths = worths_.as<void>();
    job.limit = limit_;
    const Int width = box_.extent(box_.order.size() - 1);
    // Later cells tend to have more moves.
    const Int cut = halves ? width * 9 / 16 : width;
    const std::size_t spare =
        std::min<std::size_t>((64 << 20) + 8 * bytes, (budget_.memory_limit() - bytes) / 2);
    sweeps_.emplace_back(job, 0, cut, budget_, cut < width ? spare / 2 : spare);
    if (cut < width) sweeps_.emplace_back(job, cut, width, budget_, spare / 2);

    fill(plan);
    while (box_.high[0] < last_slice) {
        slide(std::min(box_.extent(0) - shortcuts.reach, last_slice - box_.high[0]));
        fill(plan);
    }
    if (values.valid()) values_apart_ = values.get();
}

void Array::fill(const Plan& plan) {
    for (bool done = false; !done;) {
        if (std::string wanted = definitions(goal_, limit_); wanted != defined_) {
            defined_ = std::move(wanted);
            library_ = load_loop(plan, box_.order, defined_, Compiling::allowed);
        }
        done = run_sweeps(library_->function<Fill>("grundy_fill"));
        for (Sweep& sweep : sweeps_) sweep.drop_scratch();
        // Values along lines seldom stay below 255, and each width is one more compile.
        if (!done) widen(limit_ * (limit_ == word_limit && plan.has_lines() ? 16 : 4));
    }
}

bool Array::run_sweeps(Fill* loop) {
    constexpr Int halted = -1;
    Sweep& leader = sweeps_.front();
    std::atomic<Int> lead = leader.next;
    std::atomic<Int> greatest = leader.greatest;
    std::atomic<bool> follower_halted = false;
    const auto publish = [&](Int next) {
        greatest = leader.greatest;
        lead = next;
        lead.notify_one();
    };
    const auto run_leader = [&] {
        try {
            while (leader.next < capacity_ && !follower_halted && leader.advance(loop, capacity_)) {
                publish(leader.next);
            }
        } catch (...) {
            publish(halted);
            throw;
        }
        if (leader.next < capacity_) publish(halted);
        return leader.next >= capacity_;
    };
    if (!is_halved()) return run_leader();

    // The follower reads the leader's cells, and so keeps to the rows that the leader has left.
    Sweep& follower = sweeps_.back();
    PoolTask<bool> led(run_leader);
    try {
        for (Int ahead = lead; follower.next < capacity_ && ahead != halted; ahead = lead) {
            const Int end = ahead - ahead % follower.end_column;
            follower.greatest = std::max(follower.greatest, greatest.load());
            if (follower.next >= end) {
                lead.wait(ahead);
            } else if (!follower.advance(loop, end)) {
                break;
            }
        }
    } catch (...) {
        follower_halted = true;
        throw;
    }
    follower_halted = follower.next < capacity_;
    return led.get() && !follower_halted;
}

void Array::slide(Int slices) {
    const Int forgotten = capacity_ / box_.extent(0) * slices;
    const auto shift = [&](Pages& array, std::size_t bytes) {
        char* const first = array.as<char>();
        const auto width = static_cast<Int>(bytes);
        std::copy(first + forgotten * width, first + capacity_ * width, first);
    };
    if (goal_.nimbers) shift(values_, value_bytes(limit_));
    if (goal_.outcomes) shift(worths_, goal_.remoteness ? sizeof(int) : 1);
    sweeps_.front().low[0] = box_.low[0] += slices;
    sweeps_.front().next = capacity_ - forgotten;
    box_.high[0] += slices;
}

void Array::widen(Int limit) {
    if (limit > highest_limit) throw NativeGaveUp("Grundy values grow too large");
    if (const std::size_t bytes = value_bytes(limit); bytes != value_bytes(limit_)) {
        const auto cells = static_cast<std::size_t>(capacity_ + padding);
        const Int solved = sweeps_.front().next;
        budget_.reserve(cells * bytes + worths_.size());
        Pages widened(cells * bytes, true);
        if (bytes == 2) {
            std::copy_n(values_.as<std::uint8_t>(), solved, widened.as<std::uint16_t>());
        } else {
            std::copy_n(values_.as<std::uint16_t>(), solved, widened.as<std::uint32_t>());
        }
        values_ = std::move(widened);
    }
    limit_ = limit;
    for (Sweep& sweep : sweeps_) {
        sweep.values = values_.as<void>();
        sweep.limit = limit;
    }
}

int Array::worth(Int cell) const {
    return goal_.remoteness ? worths_.as<int>()[cell] : worths_.as<signed char>()[cell];
}

bool Array::spoilt(Int cell) const {
    return worth(cell) == (goal_.remoteness ? Worths<int>::spoilt : Worths<signed char>::spoilt);
}

std::uint32_t Array::value(Int cell) const {
    if (values_apart_) return values_apart_->value(cell);
    switch (value_bytes(limit_)) {
        case 1: return values_.as<std::uint8_t>()[cell];
        case 2: return values_.as<std::uint16_t>()[cell];
        default: return values_.as<std::uint32_t>()[cell];
    }
}

Outcome Array::outcome(Int cell) const {
    if (worth(cell) == 0) return Outcome::draw;
    return worth(cell) > 0 ? Outcome::loss : Outcome::win;
}

std::uint64_t Array::remoteness(Int cell) const {
    return static_cast<std::uint64_t>(Worths<int>::lost - std::abs(worth(cell)));
}

}  // namespace grundy::app::dense
