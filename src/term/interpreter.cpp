#include "term/interpreter.hpp"

#include <array>

#include "term/data_operations.hpp"
#include "term/resolved_module.hpp"

namespace grundy::app {

class Interpreter::Machine {
public:
    explicit Machine(const Module& source) : module(source), globals(module.globals.size()) {}

    Datum call(std::span<const Datum> arguments) {
        steps_left_ = max_steps;
        depth_ = 0;
        Frame frame = std::move(outermost_);
        frame.assign(arguments.begin(), arguments.end());
        Datum result = invoke(module.functions.back(), frame);
        frame.clear();
        outermost_ = std::move(frame);
        return result;
    }

    ResolvedModule module;
    Datum::Items globals;
    std::int64_t max_steps = 200'000'000;

private:
    using Frame = Datum::Items;
    using Node = ResolvedTerm;
    enum class Flow : std::uint8_t { onward, broken, continued, returned };
    static constexpr int max_depth = 900;

    void spend(std::int64_t steps = 1) {
        if ((steps_left_ -= steps) < 0) throw Undefined("it takes too long");
    }

    /// The result is left in the last slot of the frame.
    Datum invoke(const ResolvedFunction& function, Frame& frame) {
        spend();
        if (++depth_ > max_depth) throw Undefined("calls nest too deeply");
        frame.resize(function.slots + 1);
        run(function.body, frame);
        --depth_;
        return std::move(frame.back());
    }

    Flow run(const std::vector<ResolvedInstruction>& block, Frame& frame) {
        for (const ResolvedInstruction& each : block) {
            if (const Flow flow = run(each, frame); flow != Flow::onward) return flow;
        }
        return Flow::onward;
    }

    Flow run(const ResolvedInstruction& given, Frame& frame) {
        using Kind = Instruction::Kind;
        Flow flow = Flow::onward;
        const auto turn = [&] {
            flow = run(given.body, frame);
            return flow == Flow::onward || flow == Flow::continued;
        };
        switch (given.kind) {
            case Kind::assign: store(given.target, value(given.value, frame), frame); break;
            case Kind::update: {
                if (std::int64_t a = 0, b = 0, out = 0; small(given.target, frame, a) &&
                                                        small(given.value, frame, b) &&
                                                        calculate_small(given.op, a, b, out)) {
                    place(given.target, frame) = out;
                    break;
                }
                const std::array operands{value(given.target, frame), value(given.value, frame)};
                place(given.target, frame) = operate(given.op, operands);
                break;
            }
            case Kind::append: {
                Datum item = value(given.value, frame);
                list_at(given.target, frame).push_back(std::move(item));
                break;
            }
            case Kind::run: value(given.value, frame); break;
            case Kind::return_: frame.back() = value(given.value, frame); return Flow::returned;
            case Kind::if_:
                return run(test(given.value, frame) ? given.body : given.otherwise, frame);
            case Kind::for_: {
                const auto visit = [&](Datum item) {
                    store(given.target, std::move(item), frame);
                    return turn();
                };
                if (given.loops_over_copy) {
                    visit_items(as_iterated(value(given.value, frame)), visit);
                } else {
                    iterate(given.value, frame, std::cref(visit));
                }
                break;
            }
            case Kind::while_:
                while (test(given.value, frame) && turn()) spend();
                break;
            case Kind::break_: return Flow::broken;
            case Kind::continue_: return Flow::continued;
            case Kind::comment: break;
        }
        return flow == Flow::returned ? flow : Flow::onward;
    }

    Datum& place(const Node& target, Frame& frame) {
        if (target.op == Op::variable) return (target.is_global ? globals : frame)[target.slot];
        const Datum index = value(target.args.at(1), frame);
        return place_in(place(target.args[0], frame), index);
    }

    Datum::Items& list_at(const Node& target, Frame& frame) {
        Datum& list = place(target, frame);
        if (!list.is_list()) throw Undefined("a list is needed");
        return list.own_items();
    }

    void store(const Node& target, Datum item, Frame& frame) {
        if (target.op != Op::tuple) {
            place(target, frame) = std::move(item);
            return;
        }
        const Datum parts = as_iterated(item);
        if (parts.items().size() != target.args.size())
            throw Undefined("a tuple of another length");
        for (std::size_t i = 0; i < target.args.size(); ++i) {
            store(target.args[i], parts.items()[i], frame);
        }
    }

    using Visit = std::function<bool(Datum)>;

    /// Builds no list for a range. False if `visit` stopped it.
    bool iterate(const Node& sequence, Frame& frame, const Visit& visit) {
        const std::vector<Node>& args = sequence.args;
        if (sequence.op == Op::range && args.size() <= 2) {
            Integer next = args.size() == 2 ? integer_in(value(args[0], frame)) : 0;
            for (const Integer end = integer_in(value(args.back(), frame)); next < end; next += 1) {
                spend();
                if (!visit(next)) return false;
            }
            return true;
        }
        // As in Python, a loop over a named list sees what is appended meanwhile.
        if (sequence.op == Op::variable && place(sequence, frame).is_list()) {
            return visit_items(place(sequence, frame), visit);
        }
        return visit_items(as_iterated(value(sequence, frame)), visit);
    }

    bool visit_items(const Datum& list, const auto& visit) {
        for (std::int64_t i = 0; list.is_list() && i < list.length(); ++i) {
            spend();
            if (!visit(list.at(i))) return false;
        }
        return true;
    }

    /// The same, but a comprehension is a generator, as it is printed within `any` or `next`.
    bool generate(const Node& sequence, Frame& frame, const Visit& visit) {
        return sequence.op == Op::each ? clauses(sequence.args, 1, frame, visit)
                                       : iterate(sequence, frame, visit);
    }

    bool clauses(const std::vector<Node>& args, std::size_t from, Frame& frame,
                 const Visit& visit) {
        if (from == args.size()) return visit(value(args[0], frame));
        const auto turn = [&](Datum item) {
            store(args[from], std::move(item), frame);
            return !test(args[from + 2], frame) || clauses(args, from + 3, frame, visit);
        };
        return iterate(args[from + 1], frame, std::cref(turn));
    }

    /// Where a constant, a variable or an item of a list is kept; null for anything else.
    const Datum* stored(const Node& node, const Frame& frame) const {
        if (node.op == Op::none) return &node.constant;
        if (node.op == Op::variable) return &(node.is_global ? globals : frame)[node.slot];
        std::int64_t index = 0;
        if (node.op != Op::item || !small(node.args[1], frame, index)) return nullptr;
        const Datum* const list = stored(node.args[0], frame);
        if (list == nullptr || !list->is_list()) return nullptr;
        if (index < 0) index += list->length();
        return 0 <= index && index < list->length() ? &list->at(index) : nullptr;
    }

    /// Most values are integers of 64 bits, which need no Datum. It changes nothing, and is false
    /// wherever `value` must decide.
    bool small(const Node& node, const Frame& frame, std::int64_t& out) const {
        const std::vector<Node>& args = node.args;
        if (is_arithmetic(node.op)) {
            std::int64_t a = 0;
            std::int64_t b = 0;
            return small(args[0], frame, a) && (args.size() < 2 || small(args[1], frame, b)) &&
                   calculate_small(node.op, a, b, out);
        }
        switch (node.op) {
            case Op::if_:
                return small(args[0], frame, out) && small(args[out != 0 ? 1 : 2], frame, out);
            case Op::not_:
                if (!small(args[0], frame, out)) return false;
                out = out == 0 ? 1 : 0;
                return true;
            case Op::and_:
            case Op::or_:
                for (const Node& each : args) {
                    if (!small(each, frame, out)) return false;
                    if ((out != 0) == (node.op == Op::or_)) break;
                }
                out = out != 0 ? 1 : 0;
                return true;
            case Op::length: {
                const Datum* const sequence = stored(args[0], frame);
                if (sequence == nullptr || !sequence->is_sequence()) return false;
                out = sequence->length();
                return true;
            }
            default: break;
        }
        const Datum* const number = stored(node, frame);
        if (number == nullptr || !number->is_integer()) return false;
        out = number->integer().clamped();
        return number->integer().is_small();
    }

    bool test(const Node& condition, Frame& frame) {
        std::int64_t number = 0;
        return small(condition, frame, number) ? number != 0 : is_truthy(value(condition, frame));
    }

    Datum value(const Node& node, Frame& frame) {
        const std::vector<Node>& args = node.args;
        if (std::int64_t number = 0; small(node, frame, number)) return number;
        switch (node.op) {
            case Op::none: return node.constant;
            case Op::variable: return place(node, frame);
            case Op::if_: return value(args[test(args[0], frame) ? 1 : 2], frame);
            case Op::not_: return test(args[0], frame) ? 0 : 1;
            case Op::and_:
            case Op::or_:
                for (const Node& each : args) {
                    if (test(each, frame) == (node.op == Op::or_))
                        return node.op == Op::or_ ? 1 : 0;
                }
                return node.op == Op::or_ ? 0 : 1;
            case Op::any:
            case Op::all:
            case Op::first:
            case Op::each:
            case Op::pop: return of_items(node, frame);
            default: break;
        }
        if (node.op != Op::call && args.size() == 2) {
            const std::array operands{value(args[0], frame), value(args[1], frame)};
            return operate(node.op, operands);
        }
        Datum::Items operands;
        operands.reserve(args.size());
        for (const Node& each : args) operands.push_back(value(each, frame));
        if (node.op == Op::call) return invoke(module.functions[node.slot], operands);
        return operate(node.op, operands);
    }

    Datum of_items(const Node& node, Frame& frame) {
        if (node.op == Op::pop) {
            Datum::Items& items = list_at(node.args[0], frame);
            if (items.empty()) throw Undefined("an empty list has no last item");
            Datum last = std::move(items.back());
            items.pop_back();
            return last;
        }
        if (node.op == Op::any || node.op == Op::all) {
            const bool wanted = node.op == Op::all;
            const auto agrees = [&](const Datum& item) { return is_truthy(item) == wanted; };
            return generate(node.args[0], frame, agrees) == wanted ? 1 : 0;
        }
        Datum::Items items;
        generate(node.op == Op::each ? node : node.args[0], frame, [&](Datum item) {
            items.push_back(std::move(item));
            return node.op == Op::each;
        });
        if (node.op == Op::each) return Datum::list(std::move(items));
        items.push_back(value(node.args[1], frame));
        return items[0];
    }

    Frame outermost_;  ///< kept for its memory
    std::int64_t steps_left_ = 0;
    int depth_ = 0;
};

Interpreter::Interpreter(const Module& module) : machine_(std::make_unique<Machine>(module)) {}

Interpreter::Interpreter(const Term& term, std::vector<std::string> arguments)
    : Interpreter(Module{{"", std::move(arguments), {return_(term)}}}) {}

Interpreter::Interpreter(Interpreter&&) noexcept = default;
Interpreter& Interpreter::operator=(Interpreter&&) noexcept = default;
Interpreter::~Interpreter() = default;

const std::vector<std::string>& Interpreter::globals() const { return machine_->module.globals; }

void Interpreter::set_global(std::size_t place, Datum value) {
    machine_->globals.at(place) = std::move(value);
}

void Interpreter::limit_steps(std::int64_t max_steps) { machine_->max_steps = max_steps; }

Datum Interpreter::call(std::span<const Datum> arguments) { return machine_->call(arguments); }

}  // namespace grundy::app
