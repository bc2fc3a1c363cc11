// Heap games straight from the definition, and random rules to try them on.
#pragma once

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "grundy/core/nimber.hpp"
#include "grundy/heap/heap_rules.hpp"
#include "grundy/heap/heap_values.hpp"

namespace grundy::naive {

/// Visits the two heaps, either perhaps 0, that each move from `heap` leaves.
template <class Visit>
void for_each_move(const HeapRules& rules, Heap heap, const Visit& visit) {
    if (heap > 0 && rules.leaving_none.contains(heap)) visit(Heap{0}, Heap{0});
    for (const Heap take : rules.leaving_one.members(heap)) {
        if (take < heap) visit(Heap{0}, heap - take);
    }
    for (const Heap take : rules.leaving_two.members(heap)) {
        for (Heap a = 1; take + 2 * a + (rules.unequal ? 1 : 0) <= heap; ++a) {
            visit(a, heap - take - a);
        }
    }
}

inline std::vector<Nimber> values(const HeapRules& rules, Heap count) {
    std::vector<Nimber> found;
    std::vector<Heap> seen_at(2 * count + 1024, count);
    for (Heap heap = 0; heap < count; ++heap) {
        for_each_move(rules, heap, [&](Heap a, Heap b) { seen_at.at(found[a] ^ found[b]) = heap; });
        Nimber value = 0;
        while (seen_at[value] == heap) ++value;
        found.push_back(value);
    }
    return found;
}

inline std::vector<Nimber> listed(const HeapValues& values) {
    std::vector<Nimber> all;
    all.reserve(values.size());
    for (Heap heap = 0; heap < values.size(); ++heap) all.push_back(values[heap]);
    return all;
}

inline HeapRules random_octal(std::mt19937_64& random) {
    std::string code = random() % 5 == 0 ? "4." : "0.";
    for (auto digits = 1 + random() % 4; digits > 0; --digits) code += std::to_string(random() % 8);
    HeapRules rules = HeapRules::octal(code);
    rules.unequal = random() % 4 == 0;
    return rules;
}

inline TakeSet random_takes(std::mt19937_64& random, Heap max_runs, Heap longest, Heap largest) {
    std::vector<TakeRun> runs(1 + random() % max_runs);
    for (TakeRun& run : runs) {
        run.first = 1 + random() % largest;
        run.last = run.first + random() % longest;
    }
    return TakeSet::from_runs(runs);
}

/// Few takes, long runs, or many scattered takes; at times the last token has a rule of its own.
inline HeapRules random_subtraction(std::mt19937_64& random) {
    const auto kind = random() % 3;
    HeapRules rules = HeapRules::subtraction(kind == 0   ? random_takes(random, 6, 2, 30)
                                             : kind == 1 ? random_takes(random, 3, 200, 300)
                                                         : random_takes(random, 150, 1, 3000));
    if (random() % 3 == 0) rules.leaving_none = random_takes(random, 4, 50, 6000);
    return rules;
}

inline std::vector<std::string> fields(const std::string& text, char separator) {
    std::vector<std::string> found;
    std::istringstream stream(text);
    for (std::string field; std::getline(stream, field, separator);) found.push_back(field);
    return found;
}

/// The rows of a published table in this folder, without its header.
inline std::vector<std::vector<std::string>> published(const std::string& name) {
    std::ifstream file(GRUNDY_TESTS_DIR "/heap/" + name);
    std::vector<std::vector<std::string>> rows;
    for (std::string line; std::getline(file, line);) rows.push_back(fields(line, '\t'));
    if (rows.size() < 2) throw std::runtime_error(name + " has no rows");
    rows.erase(rows.begin());
    return rows;
}

}  // namespace grundy::naive
