#include "engine/heap_shape.hpp"

#include "engine/heap_shape/recognise.hpp"
#include "rules/python_client.hpp"
#include "rules/python_game.hpp"
#include "rules/unchecked_lowering.hpp"

namespace grundy::app {
namespace {

TakeSet named_takes(const std::string& name) {
    if (name == "squares") return TakeSet::squares();
    return name == "primes" ? TakeSet::primes() : TakeSet::fibonacci();
}

HeapRules rules_of_code(Worker& worker, const std::string& code) {
    if (!code.starts_with("subtract:")) return HeapRules::octal(code);
    const Value takes = python::subtraction_takes(worker, code);
    if (!takes.is_container()) return HeapRules::subtraction(named_takes(takes.text()));
    std::vector<TakeRun> runs;
    runs.reserve(takes.items().size());
    for (const Value& run : takes.items()) {
        runs.push_back(
            {static_cast<Heap>(run.at(0).integer()), static_cast<Heap>(run.at(1).integer())});
    }
    return HeapRules::subtraction(TakeSet::from_runs(std::move(runs)));
}

}  // namespace

std::optional<HeapRules> heap_shape(Game& game) {
    const RulesFile& file = game.file();
    if (file.cpp || !file.adds_by_xor(game.misere()) || file.position_names.size() != 1 ||
        file.defines("canonical")) {
        return std::nullopt;
    }
    if (file.heap_code) return rules_of_code(game.worker(), file.name);
    try {
        return recognition::recognise(read_lowered(lower_heap_moves(game)), game.worker().budget());
    } catch (const Unsupported&) {
        return std::nullopt;
    }
}

Move heap_move_in_words(Game& game, const Value& heap, const Value& smaller, const Value& larger) {
    if (auto found = python::heap_move(game.worker(), python_handle(game), heap, smaller, larger))
        return std::move(*found);
    Move move;
    if (smaller != Value(0)) move.parts.push_back(Value::tuple({smaller}));
    move.parts.push_back(Value::tuple({larger}));
    return move;
}

}  // namespace grundy::app
