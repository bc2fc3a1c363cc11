#include "law/theorems/sliding.hpp"

#include <fmt/core.h>

#include <set>

#include "law/smt/solver.hpp"
#include "law/theorems/galloping.hpp"
#include "law/theorems/heap.hpp"
#include "term/expression_text.hpp"
#include "term/sequences.hpp"

namespace grundy::app::theorems {
namespace {

constexpr std::int64_t few_strides = 4;

/// The window is empty at the heap `base`. `most` may read the position's other numbers, and
/// parameters.
struct Window {
    Integer base;
    Term most;
};

/// Whether the form alone shows that `term` rises by 0 or 1 as `name` rises by 1.
bool rises_slowly(const Term& term, const std::string& name) {
    if (term.is(Op::variable) || !mentions(term, name)) return true;
    if (term.is(Op::min) || term.is(Op::max) || term.is(Op::isqrt)) {
        return std::ranges::all_of(term.args(),
                                   [&](const Term& each) { return rises_slowly(each, name); });
    }
    const Term& last = term.args().back();
    const bool by_constant = last.is(Op::integer) && (term.is(Op::add) || term.is(Op::subtract) ||
                                                      (term.is(Op::divide) && last.value() > 0));
    return by_constant && rises_slowly(term.arg(0), name);
}

Window established_window(smt::Solver& solver, const Heap& heap, const Term& domain,
                          const Integer& least) {
    const Term n = var(heap.name);
    const HeapOptions& options = heap.options.at(0);
    const Term size = automata::tidy(options.high - options.low + 1);
    const Term exact = if_(options.guard, maximum(size, 0), 0);
    const bool plainly_slow = options.guard.is_true() && rises_slowly(size, heap.name);
    Terms beside = conjuncts(domain);
    std::erase_if(beside, [&](const Term& each) { return mentions(each, heap.name); });
    const Term others = and_(beside);
    const auto follows = [&](const Term& premise, const Term& conclusion) {
        return solver.decide(premise, conclusion).proved;
    };
    for (const Integer& base : std::set<Integer>{0, std::min<Integer>(least, 1), least}) {
        const Term premise = and_(others, n >= Term(base));
        const Term rise = substitute(exact, {{heap.name, n + 1}}) - exact;
        const auto is_met = [&](const Obligation& each) {
            return follows(and_(premise, each.scope.condition()), each.holds);
        };
        if (follows(domain, n >= Term(base)) &&
            follows(premise, implies(exact > 0, eq(options.high, n - 1))) &&
            std::ranges::all_of(heap.obligations, is_met) &&
            follows(others, eq(substitute(exact, {{heap.name, base}}), 0)) &&
            (plainly_slow || follows(premise, and_(rise >= 0, rise <= 1)))) {
            const bool safe = options.guard.is_true() || never_raises(size);
            return {base, safe && follows(premise, eq(size, exact)) ? size : exact};
        }
    }
    throw Unsupported("the options are not a sliding window");
}

Claim window_claim(const std::vector<std::string>& arguments, const Term& n, const Window& window,
                   const std::vector<std::string>& parameters) {
    const Term& most = window.most;
    std::vector<std::string> taken = variables(most);
    taken.insert(taken.end(), arguments.begin(), arguments.end());
    taken.insert(taken.end(), parameters.begin(), parameters.end());
    if (most.is(Op::divide) && most.arg(0) == n && !mentions(most.arg(1), n.name())) {
        const Term& divisor = most.arg(1);
        const Term rest = n % divisor;
        Block step{update(n, Op::subtract, most + 1)};
        if (!divisor.is(Op::integer) || divisor.value() > few_strides) {
            const Term stride = var(unused_name("stride", taken));
            step = {
                comment(fmt::format("all the strides until {} changes, at once", bare_text(most))),
                assign(stride, most + 1),
                update(n, Op::subtract, maximum(rest / stride, 1) * stride)};
        }
        return Claim::of(ClaimKind::grundy, arguments, {while_(rest, step), return_(most)});
    }
    Function helper{unused_name("most", taken), {n.name()}, {return_(most)}};
    for (const std::string& name : arguments) {
        if (name != n.name() && mentions(most, name)) helper.arguments.push_back(name);
    }
    const auto most_at = [&](const Term& heap) {
        Terms given{heap};
        std::transform(helper.arguments.begin() + 1, helper.arguments.end(),
                       std::back_inserter(given), var);
        return call_of(helper.name, std::move(given));
    };
    const Term is_level = and_(n > Term(window.base), eq(most_at(n), most_at(n - 1)));
    return Claim::of(
        ClaimKind::grundy, arguments,
        {while_(is_level, {update(n, Op::subtract, most_at(n) + 1)}), return_(most_at(n))},
        {helper});
}

/// The option of `size` that has `value`: follows that value up from where it first occurs.
std::optional<Integer> option_worth(const std::function<Integer(const Integer&)>& most,
                                    const Integer& base, const Integer& size,
                                    const Integer& value) {
    if (size < base || value > most(size)) return std::nullopt;
    // A later heap of the same value, as far up as the bound stays level; or else size + 1.
    const auto recurrence = [&](const Integer& holder) {
        Integer first =
            last_true([&](const Integer& n) { return n - most(n) <= holder; }, holder, size) + 1;
        if (first > size) return first;
        const Integer bound = most(first);
        const Integer level =
            last_true([&](const Integer& n) { return most(n) == bound; }, first, size);
        return level - (level - first) % (bound + 1);
    };
    const auto is_short = [&](const Integer& n) { return most(n) < value; };
    Integer holder = value == 0 ? base : last_true(is_short, base, size) + 1;
    for (Integer later = recurrence(holder); later <= size; later = recurrence(holder)) {
        holder = later;
    }
    return holder < size ? std::optional(holder) : std::nullopt;
}

class SlidingStrategy final : public Strategy {
public:
    SlidingStrategy(std::vector<std::string> names, Heap heap, Window window)
        : names_(std::move(names)), heap_(std::move(heap)), window_(std::move(window)) {}

    std::optional<std::vector<Value>> move_to(const Value& position, Player /*mover*/,
                                              const Integer& value,
                                              const Value& parameters) const override {
        const Bindings own = values_of(position, names_);
        Substitution others;
        for (const std::string& name : variables(window_.most)) {
            if (name == heap_.name) continue;
            others.emplace(name,
                           own.contains(name) ? own.at(name) : Integer::of(parameters.at(name)));
        }
        const IntegerFunction most(substitute(window_.most, others), {heap_.name});
        const std::optional<Integer> left = option_worth(
            [&](const Integer& n) {
                return most({&n, 1});
            },
            window_.base, own.at(heap_.name), value);
        return left ? std::optional(heap_.leaving(position, *left)) : std::nullopt;
    }

    Value saved(TermWriter& writer) const override {
        return Value::tuple({"sliding", names_, heap_.saved(writer), window_.base.value(),
                             writer.write(window_.most)});
    }

private:
    std::vector<std::string> names_;
    Heap heap_;
    Window window_;
};

}  // namespace

Law sliding_window_law(const LawQuestion& question) {
    const NumberGame numbers(question);
    const automata::Domain& domain = numbers.domain;
    const Heap heap = one_heap(*numbers.game, domain.parameters, domain);
    if (heap.options.size() != 1) throw Unsupported("there is not just one kind of move");
    Window window;
    try {
        smt::Z3 z3([&] { question.check_deadline(); });
        smt::Solver solver(z3, domain.parameters);
        window = established_window(solver, heap, domain.condition, numbers.corner.at(heap.name));
    } catch (const smt::SolverFailed& failure) {
        throw Unsupported(failure.what());
    }
    Law law{
        window_claim(domain.arguments, var(heap.name), window, question.rules().parameters.keys()),
        true,
        fmt::format("A move takes from 1 to {0}. This bound is 0 at {1} = {2}, never falls, and "
                    "rises by at most 1 as {1} does. By induction {1} and its options hold "
                    "each value from 0 to the bound once: the value is the bound where that "
                    "rises, and elsewhere the one that has just gone out of reach. The proof "
                    "rests on the moves as read from the rules file, and on Z3.",
                    bare_text(window.most), heap.name, window.base.text())};
    law.strategy = std::make_shared<SlidingStrategy>(question.rules().position_names, heap, window);
    return law;
}

std::shared_ptr<const Strategy> restore_sliding(const TermReader& reader, const Value& saved) {
    return std::make_shared<SlidingStrategy>(
        saved.at(1).texts(), Heap::restored(reader, saved.at(2)),
        Window{Integer::of(saved.at(3)), reader.term(saved.at(4))});
}

}  // namespace grundy::app::theorems
