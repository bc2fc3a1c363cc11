#include "law/automata/discovery.hpp"

#include <algorithm>
#include <set>

#include "law/automata/learn.hpp"
#include "law/automata/search.hpp"

namespace grundy::app::automata {
namespace {

constexpr Work max_learning_work = 2'000'000;
/// Spent on Grundy values once the outcomes are proved.
constexpr Work max_work_past_outcomes = 400'000;
constexpr std::int64_t max_table_positions = 40'000;
constexpr std::size_t few_states = 12;
constexpr std::size_t max_states_on_a_last_try = 30;
constexpr std::int64_t largest_base = 10;

/// The bases that the moves divide or multiply by.
std::vector<Numeration> other_bases(const ProofContext& context) {
    Terms terms;
    for (const GuardedMove& move : context.game.moves()) {
        for (const Term& term : part_integers(move)) terms.push_back(term);
        terms.push_back(move.scope.condition());
    }
    std::set<Integer> constants;
    for (const Term& term : subterms(terms)) {
        if (!term.is(Op::divide) && !term.is(Op::modulo) && !term.is(Op::multiply)) continue;
        for (const Term& operand : term.args()) {
            if (operand.is(Op::integer)) constants.insert(operand.value());
        }
    }
    std::vector<Numeration> bases;
    for (const Integer& each : constants) {
        if (2 < each && each <= largest_base && (each & (each - 1)) != 0 && bases.size() < 2) {
            bases.push_back(Numeration::base(static_cast<Digit>(each.clamped())));
        }
    }
    return bases;
}

class Discovery {
public:
    Discovery(const ProofContext& context, bool grundy, const std::function<void()>& check_deadline)
        : context_(context),
          search_(context, grundy || context.splits, max_learning_work),
          check_deadline_(check_deadline) {}

    /// A guess is worth a proof if it is small, or the same as from a smaller table, or the last.
    std::optional<Induction> run() {
        for (const TableSize& size : table_sizes(numerations())) {
            const std::optional<std::vector<Table>> tables = tables_below(size.bound);
            if (!tables) break;
            for (const Coding coding : codings(size.numeration)) {
                check_deadline_();
                std::optional<Values> guess = learn_all(*tables, size, coding);
                std::optional<Values>& latest = latest_of(size.numeration, coding);
                const std::size_t few =
                    size.numeration == binary ? few_states * context_.nodes.size() : 0;
                if (guess && (guess->states() <= few || guess == latest) && settles(*guess)) {
                    return proved_;
                }
                latest = std::move(guess);
            }
        }
        for (const Latest& each : latest_) {
            if (!each.guess || each.guess->states() > max_states_on_a_last_try) continue;
            check_deadline_();
            if (settles(*each.guess)) break;
        }
        return proved_;
    }

private:
    struct Latest {
        Numeration numeration;
        Coding coding;
        std::optional<Values> guess = {};
    };

    std::optional<Values>& latest_of(Numeration numeration, Coding coding) {
        for (Latest& each : latest_) {
            if (each.numeration == numeration && each.coding == coding) return each.guess;
        }
        return latest_.emplace_back(Latest{numeration, coding}).guess;
    }

    [[nodiscard]] std::vector<Numeration> numerations() const {
        if (context_.splits) return {binary};
        std::vector<Numeration> all{binary, zeckendorf};
        for (const Numeration base : other_bases(context_)) all.push_back(base);
        return all;
    }

    [[nodiscard]] std::vector<Coding> codings(Numeration numeration) const {
        std::vector<Coding> all;
        if (search_.grundy) all.push_back(Coding::number);
        if (context_.splits) return all;
        if (search_.grundy && numeration == binary) all.push_back(Coding::power);
        if (!proved_) all.push_back(Coding::outcome);
        return all;
    }

    /// Tries to prove it, and tells whether there is then nothing more to look for.
    bool settles(const Values& guess) {
        const bool of_outcomes = guess.coding == Coding::outcome;
        if (std::ranges::count(tried_, guess) > 0 || (proved_ && of_outcomes)) return false;
        tried_.push_back(guess);
        Induction induction(context_, guess);
        if (!induction.is_proved()) return false;
        proved_ = std::move(induction);
        search_.max_work = 2 * search_.work + max_work_past_outcomes;
        return !of_outcomes || !search_.grundy;
    }

    /// For each node, the values of the region's positions whose numbers are all below `bound`.
    std::optional<std::vector<Table>> tables_below(std::int64_t bound) {
        std::vector<Table> tables;
        Integer room = max_table_positions;
        for (const Node& node : context_.nodes) {
            Table& table =
                tables.emplace_back(Table{context_.variables(node.form), search_.grundy});
            const Box& box = context_.region.at(node.form);
            Extents axes;
            for (const std::string& name : table.variables) {
                const Interval own = box.contains(name) ? box.at(name) : Interval();
                const Integer end = std::min<Integer>(own.high.value_or(bound) + 1, bound);
                axes.push_back({own.low.clamped(), end.clamped()});
            }
            room -= point_count(axes);
            if (room < 0) return std::nullopt;
            const IntegerFunction inside(context_.inside(node.form), table.variables);
            try {
                for_each_point(axes, [&](const Point& point) {
                    if (at_point(inside, point) != 0) table.add(point, search_.value(node, point));
                });
            } catch (const OutOfWork&) {
                return std::nullopt;
            }
        }
        return tables;
    }

    static std::optional<Values> learn_all(const std::vector<Table>& tables, const TableSize& size,
                                           Coding coding) {
        Values values{size.numeration, coding, {}};
        for (const Table& table : tables) {
            try {
                std::optional<Relation> found = learn(table, size.numeration, coding, size.length);
                if (!found) return std::nullopt;
                values.relations.push_back(std::move(*found));
            } catch (const TooLarge&) {
                return std::nullopt;
            }
        }
        return values;
    }

    const ProofContext& context_;
    Search search_;
    const std::function<void()>& check_deadline_;
    std::vector<Latest> latest_;
    std::vector<Values> tried_;
    std::optional<Induction> proved_;
};

}  // namespace

std::optional<Induction> discover(const ProofContext& context, bool grundy,
                                  const std::function<void()>& check_deadline) {
    return Discovery(context, grundy, check_deadline).run();
}

}  // namespace grundy::app::automata
