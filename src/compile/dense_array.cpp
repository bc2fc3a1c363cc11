#include "compile/dense_array.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace grundy::app::dense {
namespace {

constexpr Int word_limit = 64;
constexpr Int highest_limit = Int{1} << 30;
/// Keeps every remoteness below Worths<int>::lost.
constexpr double most_cells = 2e9;

std::size_t value_bytes(Int limit) { return limit <= 1 << 8 ? 1 : limit <= 1 << 16 ? 2 : 4; }

/// What python/grundy/detail/dense/runtime/arrays.hpp asks for.
std::string definitions(const Goal& goal, Int limit) {
    const bool small = goal.nimbers && limit == word_limit;
    const std::size_t bytes = value_bytes(limit);
    return fmt::format(
        "using Value = unsigned {};\nusing Worth = {};\nusing Seen = unsigned {};\n"
        "constexpr bool nimbers = {}, small = {}, sums = {}, results = {}, misere = {};\n",
        bytes == 1   ? "char"
        : bytes == 2 ? "short"
                     : "int",
        goal.remoteness ? "int" : "signed char", small ? "long long" : "char", goal.nimbers, small,
        goal.sums, goal.results, goal.misere);
}

std::unique_ptr<Library> load_loop(const Plan& plan, const Order& order, const std::string& defined,
                                   Compiling compiling) {
    const auto source = plan.source(order, compiling);
    return source ? Library::load(defined + *source, compiling, plan.budget()) : nullptr;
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

}  // namespace

bool is_affordable(const Box& box, const Goal& goal, const Budget& budget, Int reach) {
    for (std::size_t axis = 0; axis < box.order.size(); ++axis) {
        if (std::max(-box.low[axis], box.high[axis]) >= coordinate_bound) return false;
    }
    return box.volume() <= most_cells && held_part(box, reach).volume() * goal.cell_bytes() <=
                                             static_cast<double>(budget.memory_limit());
}

bool is_cached(const Plan& plan, const Order& order, const Goal& goal) {
    return load_loop(plan, order, definitions(goal, word_limit), Compiling::cached_only) != nullptr;
}

Array::Array(const Plan& plan, Box box, const Goal& goal, Int reach)
    : Job(), goal_(goal), budget_(plan.budget()), size_(static_cast<Int>(box.volume())) {
    const Int last_slice = box.high[0];
    box_ = held_part(std::move(box), reach);
    capacity_ = static_cast<Int>(box_.volume());
    const auto cells = static_cast<std::size_t>(capacity_ + padding);
    budget_.reserve(static_cast<std::uint64_t>(capacity_ * goal.cell_bytes()));
    if (goal.nimbers) values_ = Pages(cells, true);
    worths_ = Pages(cells * (goal.remoteness ? sizeof(int) : 1), true);
    for (std::size_t axis = 0; axis < box_.order.size(); ++axis) {
        low[axis] = box_.low[axis];
        extent[axis] = box_.extent(axis);
    }
    parameters = plan.parameters().data();
    values = values_.as<void>();
    worths = worths_.as<void>();
    limit = word_limit;
    allocate = [](Job* job, Int bytes, bool optional) {
        return static_cast<Array*>(job)->allocate_scratch(static_cast<std::size_t>(bytes),
                                                          optional);
    };
    stop = reinterpret_cast<const unsigned char*>(&budget_.stopped());
    fill(plan, 0);
    while (box_.high[0] < last_slice) {
        fill(plan, slide(std::min(box_.extent(0) - reach, last_slice - box_.high[0])));
    }
    drop_scratch();
}

void Array::fill(const Plan& plan, Int solved) {
    constexpr std::chrono::milliseconds quick(2);
    while (solved < capacity_) {
        if (std::string wanted = definitions(goal_, limit); wanted != defined_) {
            defined_ = std::move(wanted);
            library_ = load_loop(plan, box_.order, defined_, Compiling::allowed);
        }
        const auto begun = Budget::Clock::now();
        const Int end = std::min(capacity_, solved + chunk_);
        const Int reached = library_->function<Fill>("grundy_fill")(this, solved, end);
        budget_.spend(static_cast<std::uint64_t>(reached - solved));
        solved = reached;
        if (solved < end) {
            // Values along lines seldom stay below 255, and each width is one more compile.
            widen(limit * (limit == word_limit && plan.has_lines() ? 16 : 4), solved);
        } else if (Budget::Clock::now() - begun < quick) {
            chunk_ = std::min(2 * chunk_, capacity_);
        }
    }
}

Int Array::slide(Int slices) {
    drop_scratch();
    const Int forgotten = capacity_ / box_.extent(0) * slices;
    const auto shift = [&](Pages& array, std::size_t bytes) {
        char* const first = array.as<char>();
        const auto width = static_cast<Int>(bytes);
        std::copy(first + forgotten * width, first + capacity_ * width, first);
    };
    if (goal_.nimbers) shift(values_, value_bytes(limit));
    shift(worths_, goal_.remoteness ? sizeof(int) : 1);
    low[0] = box_.low[0] += slices;
    box_.high[0] += slices;
    return capacity_ - forgotten;
}

void Array::widen(Int wider, Int solved) {
    if (wider > highest_limit) throw NativeGaveUp("Grundy values grow too large");
    drop_scratch();
    if (const std::size_t bytes = value_bytes(wider); bytes != value_bytes(limit)) {
        const auto cells = static_cast<std::size_t>(capacity_ + padding);
        budget_.reserve(cells * bytes + worths_.size());
        Pages widened(cells * bytes, true);
        if (bytes == 2) {
            std::copy_n(values_.as<std::uint8_t>(), solved, widened.as<std::uint16_t>());
        } else {
            std::copy_n(values_.as<std::uint16_t>(), solved, widened.as<std::uint32_t>());
        }
        values_ = std::move(widened);
        values = values_.as<void>();
    }
    limit = wider;
}

void* Array::allocate_scratch(std::size_t bytes, bool optional) {
    constexpr std::size_t least_piece = 1 << 20;
    bytes = (bytes + 63) / 64 * 64;
    const std::size_t arrays = values_.size() + worths_.size();
    const std::size_t spare = budget_.memory_limit() - std::min(budget_.memory_limit(), arrays);
    if (optional && scratch_bytes_ + bytes > std::min(64 * least_piece + 8 * arrays, spare / 2)) {
        return nullptr;
    }
    scratch_bytes_ += bytes;
    if (bytes > scratch_free_) {
        budget_.reserve(bytes);
        scratch_free_ = scratch_.emplace_back(std::max(bytes, least_piece), false).size();
    }
    char* const piece = scratch_.back().as<char>() + scratch_.back().size() - scratch_free_;
    scratch_free_ -= bytes;
    return piece;
}

void Array::drop_scratch() {
    scratch = nullptr;
    scratch_.clear();
    scratch_free_ = scratch_bytes_ = 0;
}

int Array::worth(Int cell) const {
    return goal_.remoteness ? worths_.as<int>()[cell] : worths_.as<signed char>()[cell];
}

bool Array::spoilt(Int cell) const {
    return worth(cell) == (goal_.remoteness ? Worths<int>::spoilt : Worths<signed char>::spoilt);
}

std::uint32_t Array::value(Int cell) const {
    switch (value_bytes(limit)) {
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
