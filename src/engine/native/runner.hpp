// Compiled rules with their constants and their memory, for one thread.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/library.hpp"
#include "engine/native/key_layout.hpp"
#include "engine/native/pages.hpp"

namespace grundy::app {

/// What runners of one game share.
struct CompiledRules {
    std::shared_ptr<Library> library;
    std::string identity;                ///< differs for other code or constants
    std::vector<native::u64> constants;  ///< tagged words
    std::string path;                    ///< of the rules, for messages
    int line = 1;                        ///< of `moves`, for failures that have none of their own
};

class Runner {
public:
    Runner(const CompiledRules& rules, Budget& budget);
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;

    [[nodiscard]] std::size_t field_count() const;
    void prefetch_from(const native::Buckets& buckets) { machine_->buckets = buckets; }
    /// A run that writes many more words than this throws TooManyMoves.
    void limit_output(std::size_t max_words) { max_output_words_ = max_words; }
    void use(const KeyLayout& layout) { layout_ = &layout.layout(); }

    /// Throws NativeGaveUp and LimitReached. The output is useless if there were misses.
    native::i64 run(native::Task task, const native::u64* input) {
        return run(task, input, layout_);
    }
    /// The key whose words are given, under a layout that holds all that the one in use does.
    const native::u64* repack(const native::u64* words, const KeyLayout& wider);
    [[nodiscard]] std::span<const native::u64> output() const {
        return {&output_[0], machine_->out};
    }
    [[nodiscard]] const std::vector<FieldMiss>& misses() const { return misses_; }

private:
    struct Chunk {
        std::unique_ptr<char[]> bytes;
        std::size_t size = 0;
    };

    native::i64 run(native::Task task, const native::u64* input, const native::Layout* writing);
    static Runner& of(native::Machine* machine) { return *static_cast<Runner*>(machine->host); }
    [[noreturn]] void fail(native::Why why, int line);
    void add_chunk(std::size_t bytes);
    void enlarge_output();
    void note_miss(const FieldMiss& miss);

    const CompiledRules& rules_;
    Budget& budget_;
    native::i64 (*entry_)(native::Machine*, native::Task, const native::u64*);
    std::vector<native::u64> state_;
    native::Machine* machine_;
    const native::Layout* layout_ = nullptr;
    std::vector<Chunk> constants_;
    std::vector<Chunk> arena_;  ///< each is larger than all before it; the last is in use
    Pages<native::u64> output_;
    std::size_t max_output_words_ = ~std::size_t{0};
    std::vector<FieldMiss> misses_;
};

}  // namespace grundy::app
