#include "engine/native/runner.hpp"

#include <algorithm>
#include <cmath>
#include <new>

#include "rules/rules_graph.hpp"

namespace grundy::app {
namespace {

using native::Machine;
using native::Task;
using native::Why;

constexpr std::size_t first_chunk_bytes = 1 << 16;
/// Nothing is freed within a position, while CPython frees its garbage: past this it does better.
constexpr std::size_t max_chunk_bytes = 1 << 28;

/// The functions of the C library that CPython calls too.
double apply_maths(native::Maths function, double a, double b) {
    switch (function) {
        case native::Maths::power: return std::pow(a, b);
        case native::Maths::log: return std::log(a);
        case native::Maths::log2: return std::log2(a);
        default: return std::log10(a);
    }
}

const char* explain(Why why) {
    switch (why) {
        case Why::raises: return "this line raises an error (--engine python shows it)";
        case Why::overflow: return "an integer overflowed 64 bits";
        case Why::recursion: return "the recursion is too deep for native code";
        case Why::misfit: return "a position has a type that native code did not foresee";
        default: return "native code cannot do this with these values";
    }
}

}  // namespace

Runner::Runner(const CompiledRules& rules, Budget& budget)
    : rules_(rules),
      budget_(budget),
      entry_(
          rules.library->function<native::i64(Machine*, Task, const native::u64*)>("grundy_run")),
      state_(entry_(nullptr, Task::machine_size, nullptr) / sizeof(native::u64) + 1),
      machine_(new (state_.data()) Machine{}),
      output_(budget) {
    machine_->host = this;
    machine_->on_failure = [](Machine* machine, Why why, int line) { of(machine).fail(why, line); };
    machine_->on_arena_full = [](Machine* machine, native::u64 bytes) {
        of(machine).add_chunk(bytes);
    };
    machine_->on_output_full = [](Machine* machine) { of(machine).enlarge_output(); };
    machine_->on_field_missed = [](Machine* machine, int field, native::i64 value, bool tight) {
        of(machine).note_miss({field, value, tight});
    };
    machine_->maths = apply_maths;
    output_.resize(1024);
    add_chunk(0);
    run(Task::load, rules.constants.data());
    constants_.swap(arena_);
    add_chunk(0);
}

std::size_t Runner::field_count() const { return entry_(nullptr, Task::field_count, nullptr); }

const native::u64* Runner::repack(const native::u64* words, const KeyLayout& wider) {
    if (budget_.stopped().load(std::memory_order_relaxed) != Limit::none) budget_.check();
    run(Task::repack, words, &wider.layout());
    if (!misses_.empty()) throw std::logic_error("a key outgrew a wider layout");
    return &output_[0];
}

native::i64 Runner::run(Task task, const native::u64* input, const native::Layout* writing) {
    // Positions are still shown after a limit, to explain it.
    static constexpr Limit never = Limit::none;
    const void* const stopped =
        task == Task::unpack ? static_cast<const void*>(&never) : &budget_.stopped();
    machine_->stopped = static_cast<const unsigned char*>(stopped);
    machine_->reading = layout_;
    machine_->writing = writing;
    if (arena_.size() > 1) arena_.erase(arena_.begin(), arena_.end() - 1);
    machine_->arena = arena_.back().bytes.get();
    machine_->out = &output_[0];
    machine_->out_end = machine_->out + output_.size();
    misses_.clear();
    return entry_(machine_, task, input);
}

void Runner::fail(Why why, int line) {
    const std::string where = rules_.path + ":" + std::to_string(line != 0 ? line : rules_.line);
    if (why != Why::stopped) throw NativeGaveUp(where + ": " + explain(why));
    const Limit limit = budget_.stopped().load();
    throw LimitReached(limit, LimitReached(limit).what() + (" at " + where));
}

void Runner::add_chunk(std::size_t bytes) {
    const std::size_t size =
        std::max(bytes, arena_.empty() ? first_chunk_bytes : 2 * arena_.back().size);
    if (size > std::min<std::uint64_t>(max_chunk_bytes, budget_.memory_limit() / 4)) {
        throw NativeGaveUp(rules_.path + ":" + std::to_string(rules_.line) +
                           ": one position needs too much memory for native code");
    }
    arena_.push_back({std::make_unique_for_overwrite<char[]>(size + native::arena_slack), size});
    machine_->arena = arena_.back().bytes.get();
    machine_->arena_end = machine_->arena + size;
}

void Runner::enlarge_output() {
    const std::size_t used = output_.size();
    if (used > max_output_words_) throw TooManyMoves("a position has too many moves");
    output_.resize(2 * used);
    machine_->out = &output_[used];
    machine_->out_end = machine_->out + used;
}

/// Only the extremes of a field matter, and which letters were missed.
void Runner::note_miss(const FieldMiss& miss) {
    for (FieldMiss& known : misses_) {
        if (known.field != miss.field) continue;
        if (known.value == miss.value) return;
        if (miss.field == 0 || (known.value < 0) != (miss.value < 0)) continue;
        known.value =
            miss.value < 0 ? std::min(known.value, miss.value) : std::max(known.value, miss.value);
        return;
    }
    misses_.push_back(miss);
}

}  // namespace grundy::app
