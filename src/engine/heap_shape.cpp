#include "engine/heap_shape.hpp"

#include <array>
#include <cstring>
#include <memory>

#include "engine/native/compile_rules.hpp"
#include "rules/python_client.hpp"
#include "rules/python_game.hpp"

namespace grundy::app {
namespace {

std::vector<Heap> unpacked_takes(const std::string& bytes) {
    std::vector<Heap> takes(bytes.size() / sizeof(Heap));
    if (!takes.empty()) std::memcpy(takes.data(), bytes.data(), bytes.size());
    return takes;
}

TakeSet unpacked_runs(const std::string& bytes) {
    const std::vector<Heap> ends = unpacked_takes(bytes);
    std::vector<TakeRun> runs;
    for (std::size_t i = 0; i < ends.size(); i += 2) runs.push_back({ends[i], ends[i + 1]});
    return TakeSet::from_runs(std::move(runs));
}

/// One endless move of a rules file, listed further whenever a larger heap needs it.
struct ListedTakes {
    Game* game;
    std::size_t index;
    Heap listed = 0;
    std::array<std::vector<Heap>, 2> by_heaps_left = {};

    const std::vector<Heap>& up_to(Heap limit, std::size_t heaps_left) {
        if (limit > listed) {
            const auto takes =
                python::sequence_takes(game->worker(), python_handle(*game), index, limit);
            if (!takes) throw NativeGaveUp("the game is not a subtraction game");
            by_heaps_left = {unpacked_takes(takes->leaving_none),
                             unpacked_takes(takes->leaving_one)};
            listed = limit;
        }
        return by_heaps_left.at(heaps_left);
    }
};

TakeSet named_takes(const std::string& name) {
    if (name == "squares") return TakeSet::squares();
    return name == "primes" ? TakeSet::primes() : TakeSet::fibonacci();
}

}  // namespace

std::optional<HeapRules> heap_shape(Game& game) {
    const RulesFile& file = game.file();
    if (file.cpp || game.misere() || file.partizan || file.scoring || file.has_result ||
        file.extra_turns || file.position_names.size() != 1 || file.defines("canonical")) {
        return std::nullopt;
    }
    const auto shape = python::heap_shape(game.worker(), python_handle(game),
                                          file.heap_code ? std::optional(file.name) : std::nullopt);
    if (!shape) return std::nullopt;
    if (!shape->named.empty()) return HeapRules::subtraction(named_takes(shape->named));
    HeapRules rules{unpacked_runs(shape->leaving_none), unpacked_runs(shape->leaving_one),
                    unpacked_runs(shape->leaving_two), shape->unequal};
    const std::vector<std::string>& names = shape->sequences;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto takes = std::make_shared<ListedTakes>(ListedTakes{&game, i});
        rules.leaving_none |= TakeSet::from_sequence(
            names[i], [takes](Heap limit) { return takes->up_to(limit, 0); });
        rules.leaving_one |= TakeSet::from_sequence(
            names[i], [takes](Heap limit) { return takes->up_to(limit, 1); });
    }
    return rules;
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
