// Appended to translated rules, so that a test can ask for the options of one position.
// Every field is as wide as can be; test_native_command.py and the real games cover the narrow
// ones.
#pragma once

#include <array>
#include <cmath>
#include <vector>

namespace grundy::native {

struct Twin {
    Rules rules{};
    std::vector<Field> fields;
    Layout layout{};
    // Static, so that pages cost nothing until they are used.
    alignas(16) static inline std::array<char, 1 << 24> arena;
    static inline std::array<u64, 1 << 20> out;
    char* after_constants = arena.data();
    unsigned char stopped = 0;

    Twin() : fields(grundy_run(nullptr, Task::field_count, nullptr), Field{0, ~0ULL, 64}) {
        fields[0] = {0, 255, 8};
        layout.fields = fields.data();
        for (int i = 0; i < 256; ++i) layout.letter_of[i] = layout.number_of[i] = i;
        rules.stopped = &stopped;
        rules.reading = rules.writing = &layout;
        rules.arena_end = arena.data() + arena.size() - arena_slack;
        rules.on_failure = [](Machine*, Why why, int) { throw why; };
        rules.on_arena_full = [](Machine*, u64) { throw Why::stopped; };
        rules.on_output_full = [](Machine*) { throw Why::stopped; };
        rules.maths = [](Maths f, double a, double b) {
            if (f == Maths::power) return std::pow(a, b);
            return f == Maths::log ? std::log(a) : f == Maths::log2 ? std::log2(a) : std::log10(a);
        };
    }
};

/// Runs a task, and points `output` at what it wrote, after its length. Negative if it gave up.
extern "C" __attribute__((visibility("default"))) i64 twin_run(Task task, const u64* input,
                                                               const u64** output) {
    static Twin twin;
    twin.rules.arena = twin.after_constants;
    twin.rules.out = twin.out.data() + 1;
    twin.rules.out_end = twin.out.data() + twin.out.size();
    try {
        const i64 returned = grundy_run(&twin.rules, task, input);
        if (task == Task::load) twin.after_constants = twin.rules.arena;
        twin.out[0] = twin.rules.out - twin.out.data() - 1;
        *output = twin.out.data();
        return task == Task::score ? (twin.out[0] = 1, twin.out[1] = returned, 0) : returned;
    } catch (Why why) {
        return -1 - int(why);
    }
}

}  // namespace grundy::native
