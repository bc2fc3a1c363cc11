// Tells tests/respell/reader.py what the heap and array engines make of rules files, before their
// own checks. Each message is its length on a line, and then a marshalled value.
#include <iostream>

#include "base/marshal.hpp"
#include "engine/dense/plan.hpp"
#include "engine/heap_shape.hpp"
#include "rules/unchecked_lowering.hpp"

namespace grundy::app {
namespace {

Value runs_up_to(const TakeSet& takes, Heap limit) {
    Value runs = Value::list();
    for (const TakeRun& run : takes.runs(limit))
        runs.push_back(Value::tuple({run.first, run.last}));
    return runs;
}

/// The shape's text, and for each heap its takes; these end where a listed take is refused.
Value heap_takes(Game& game, const Value& heaps, Heap largest_listed) {
    const std::optional<HeapRules> rules = heap_shape(game);
    if (!rules) return {};
    const std::string text = to_string(*rules);
    Value takes = Value::list();
    try {
        for (const Value& each : heaps.items()) {
            const auto heap = static_cast<Heap>(each.integer());
            if (heap > largest_listed && text.find(" for ") != std::string::npos) continue;
            takes.push_back(Value::tuple({heap, rules->leaving_none.contains(heap),
                                          runs_up_to(rules->leaving_one, heap),
                                          runs_up_to(rules->leaving_two, heap), rules->unequal}));
        }
    } catch (const NativeGaveUp&) {
        return Value::tuple({text, takes, false});
    }
    return Value::tuple({text, takes, true});
}

/// With its mover, which is 0 if that does not matter.
Value position_of(const dense::Plan& plan, const dense::Vector& vector) {
    const dense::FlatGame& flat = plan.flat();
    Bindings values{{"#form", 0}, {"#mover", 0}};
    for (std::size_t i = 0; i < plan.size(); ++i) values[flat.variables[i]] = vector[i];
    const Value position = flat.forms.at(values["#form"].clamped()).at(values);
    const auto again =
        plan.vector_of(position, values["#mover"] == 0 ? Player::left : Player::right);
    if (again && *again != vector) return "a variable that the form lacks is not 0";
    return Value::tuple({position, values["#mover"].value()});
}

/// The ending and the options, or None if the plan says that the rules raise.
Value listed(const dense::Plan& plan, const dense::Vector& position) {
    const std::optional<dense::Listing> listing = plan.list(position);
    if (!listing) return {};
    Value options = Value::list();
    for (const dense::Option& option : listing->options) {
        Value parts = Value::list();
        for (const dense::Vector& part : option.parts) parts.push_back(position_of(plan, part));
        options.push_back(parts);
    }
    return Value::tuple({listing->ending ? to_string(*listing->ending) : Value(), options});
}

/// For each position, a listing for each mover that matters; for none if it fits no array.
Value plan_listings(const Game& game, const Value& positions, const Value& symbolic) {
    try {
        const dense::Plan plan(game, lower_array_moves(game, positions, symbolic.texts()));
        Value all = Value::list();
        for (const Value& position : positions.items()) {
            Value sides = Value::list();
            for (const Player mover : {Player::left, Player::right}) {
                const auto vector = plan.vector_of(position, mover);
                if (vector && (mover == Player::left || plan.sided())) {
                    sides.push_back(listed(plan, *vector));
                }
            }
            all.push_back(sides);
        }
        return all;
    } catch (const Unsupported&) {
        return {};
    }
}

Value reply_to(Worker& worker, const Value& request) {
    try {
        const auto game = Game::open(worker, {worker, request.at(1).text()}, request.at(2), false);
        if (request.at(0) == "heap")
            return heap_takes(*game, request.at(3), request.at(4).integer());
        return plan_listings(*game, request.at(3), request.at(4));
    } catch (const std::exception& error) {
        return error.what();
    }
}

}  // namespace
}  // namespace grundy::app

int main() {
    using namespace grundy::app;
    grundy::Budget budget;
    Worker worker(budget);
    for (std::streamsize size = 0; std::cin >> size && std::cin.ignore();) {
        std::string request(size, '\0');
        std::cin.read(request.data(), size);
        std::string reply;
        marshal(reply_to(worker, unmarshal(request)), reply);
        std::cout << reply.size() << '\n' << reply << std::flush;
    }
}
