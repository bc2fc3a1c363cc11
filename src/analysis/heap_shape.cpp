#include "analysis/heap_shape.hpp"

#include <array>
#include <cstring>
#include <memory>

#include "compile/native.hpp"

namespace grundy::app {
namespace {

std::vector<Heap> unpacked_takes(const Value& bytes) {
    std::vector<Heap> takes(bytes.text().size() / sizeof(Heap));
    if (!takes.empty()) std::memcpy(takes.data(), bytes.text().data(), bytes.text().size());
    return takes;
}

TakeSet unpacked_runs(const Value& bytes) {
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
            const Value takes = game->worker().call("law.heap.calls:sequence_takes",
                                                    {game->handle(), index, limit});
            if (takes.is_none()) throw NativeGaveUp("the game is not a subtraction game");
            by_heaps_left = {unpacked_takes(takes.at(0)), unpacked_takes(takes.at(1))};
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
    if (game.misere() || file.partizan || file.scoring || file.has_result || file.extra_turns ||
        file.position_names.size() != 1 || file.defines("canonical")) {
        return std::nullopt;
    }
    const Value shape = game.worker().call(
        "law.heap.calls:shape", {game.handle(), file.heap_code ? Value(file.name) : Value()});
    if (shape.is_none()) return std::nullopt;
    if (const std::string& name = shape.at("named").text(); !name.empty()) {
        return HeapRules::subtraction(named_takes(name));
    }
    HeapRules rules{unpacked_runs(shape.at("none")), unpacked_runs(shape.at("one")),
                    unpacked_runs(shape.at("two")), shape.at("unequal").boolean()};
    const std::vector<std::string> names = shape.at("sequences").texts();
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
    const Value found =
        game.worker().call("law.heap.calls:move_in_words", {game.handle(), heap, smaller, larger});
    Move move;
    if (found.is_none()) {
        if (smaller != Value(0)) move.parts.push_back(Value::tuple({smaller}));
        move.parts.push_back(Value::tuple({larger}));
    } else {
        move.parts = found.at(0).items();
        move.line = static_cast<int>(found.at(3).integer());
        move.choice = found.at(4);
    }
    return move;
}

}  // namespace grundy::app
