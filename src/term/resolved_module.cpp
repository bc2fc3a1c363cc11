#include "term/resolved_module.hpp"

#include "term/data_operations.hpp"

namespace grundy::app {
namespace {

bool is_within_target(const Term& name, const Term& target) {
    const auto within = [&](const Term& each) { return is_within_target(name, each); };
    return target.is(Op::tuple) ? std::ranges::any_of(target.args(), within) : target == name;
}

/// Whether it assigns to `name` at any depth. `+=` changes a list in place, and does not count.
bool rebinds(const Instruction& given, const Term& name) {
    using Kind = Instruction::Kind;
    const auto within = [&](const Instruction& each) { return rebinds(each, name); };
    const bool assigns = given.kind == Kind::assign || given.kind == Kind::for_;
    return (assigns && is_within_target(name, given.target)) ||
           std::ranges::any_of(given.body, within) || std::ranges::any_of(given.otherwise, within);
}

/// Python's scopes: a function's own are the names that it sets, and a comprehension has its own.
class Resolver {
public:
    Resolver(const Module& module, std::vector<std::string>& globals)
        : module_(module), globals_(globals) {}

    ResolvedFunction function(const Function& source) {
        for (const std::string& name : source.arguments) locals_.emplace_back(name, slots_++);
        declare(source.body);
        std::vector<ResolvedInstruction> body = block(source.body);
        return {slots_, std::move(body)};
    }

private:
    [[nodiscard]] const std::size_t* slot_of(const std::string& name) const {
        for (auto local = locals_.rbegin(); local != locals_.rend(); ++local) {
            if (local->first == name) return &local->second;
        }
        return nullptr;
    }

    void declare(const Term& target, bool hides) {
        if (target.is(Op::tuple)) {
            for (const Term& each : target.args()) declare(each, hides);
        } else if (target.is(Op::variable) && (hides || slot_of(target.name()) == nullptr)) {
            locals_.emplace_back(target.name(), slots_++);
        }
    }

    void declare(const Block& instructions) {
        for (const Instruction& each : instructions) {
            if (each.kind != Instruction::Kind::append) declare(each.target, false);
            declare(each.body);
            declare(each.otherwise);
        }
    }

    std::vector<ResolvedInstruction> block(const Block& instructions) {
        std::vector<ResolvedInstruction> resolved;
        resolved.reserve(instructions.size());
        for (const Instruction& each : instructions) {
            resolved.push_back({each.kind, each.op, term(each.target), term(each.value),
                                block(each.body), block(each.otherwise),
                                each.kind == Instruction::Kind::for_ && rebinds(each, each.value)});
        }
        return resolved;
    }

    ResolvedTerm variable(const std::string& name) {
        if (const std::size_t* const slot = slot_of(name))
            return {Op::variable, {}, *slot, false, {}};
        const auto place =
            static_cast<std::size_t>(std::ranges::find(globals_, name) - globals_.begin());
        if (place == globals_.size()) globals_.push_back(name);
        return {Op::variable, {}, place, true, {}};
    }

    ResolvedTerm comprehension(const Terms& args) {
        ResolvedTerm node{Op::each, {}, 0, false, std::vector<ResolvedTerm>(args.size())};
        const std::size_t outer = locals_.size();
        for (std::size_t i = 1; i < args.size(); i += 3) {
            node.args[i + 1] = term(args[i + 1]);
            declare(args[i], true);
            node.args[i] = term(args[i]);
            node.args[i + 2] = term(args[i + 2]);
        }
        node.args[0] = term(args[0]);
        locals_.resize(outer);
        return node;
    }

    ResolvedTerm term(const Term& source) {
        if (source.is(Op::variable)) return variable(source.name());
        if (source.is(Op::each)) return comprehension(source.args());
        ResolvedTerm node;
        if (source.is_constant()) node.constant = source.value();
        if (source.is(Op::text)) node.constant = Datum::word(source.name());
        if (is_leaf(source.op())) return node;
        node.op = source.op();
        Datum::Items constants;
        for (const Term& each : source.args()) {
            const ResolvedTerm& operand = node.args.emplace_back(term(each));
            if (operand.op == Op::none) constants.push_back(operand.constant);
        }
        const bool is_literal = source.is(Op::tuple) || source.is(Op::list) || source.is(Op::dict);
        if (is_literal && constants.size() == node.args.size()) {
            return {Op::none, operate(node.op, constants), 0, false, {}};
        }
        if (source.is(Op::call)) {
            const auto callee = std::ranges::find(module_, source.name(), &Function::name);
            if (callee == module_.end()) throw std::logic_error(source.name() + " is not defined");
            node.slot = static_cast<std::size_t>(callee - module_.begin());
        }
        return node;
    }

    const Module& module_;
    std::vector<std::string>& globals_;
    std::vector<std::pair<std::string, std::size_t>> locals_;
    std::size_t slots_ = 0;
};

}  // namespace

ResolvedModule::ResolvedModule(const Module& module) {
    for (const Function& each : module)
        functions.push_back(Resolver(module, globals).function(each));
}

}  // namespace grundy::app
