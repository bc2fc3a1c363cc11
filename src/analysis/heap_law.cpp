#include "analysis/heap_law.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/by_search.hpp"
#include "analysis/heap_game.hpp"
#include "grundy/heap/losing_heaps.hpp"

namespace grundy::app {
namespace {

std::string account_of_period(const HeapRules& rules, const HeapLaw& law) {
    const std::optional<Heap> most = rules.largest_take();
    if (!most) {
        return fmt::format(
            "A move may take any amount from {} on and never splits the heap. Within the first {} "
            "heaps, all that decides the later values recurs, raised by the saltus.",
            rules.leaving_one.all_from().value_or(0), law.computed);
    }
    if (!rules.splits()) {
        return fmt::format(
            "A move takes at most {0} and never splits the heap, so {0} heaps in a row decide all "
            "later ones. Such a row recurs within the first {1} heaps.",
            *most, law.computed);
    }
    const Heap periods = rules.unequal ? 3 : 2;
    return fmt::format(
        "A move takes at most {} and leaves at most two heaps. By the Guy-Smith periodicity "
        "theorem, a period that holds up to heap {} holds for ever; {} heaps were computed.",
        *most, 2 * std::max<Heap>(law.preperiod, 1) + periods * law.period + *most - 1,
        law.computed);
}

template <class At>
HeapLaw law_of_period(const HeapGame& heaps, const Period& period, bool outcomes, Heap computed,
                      const At& at) {
    HeapLaw law{period.period, period.preperiod, period.saltus, outcomes};
    law.computed = computed;
    law.values.resize(period.preperiod + period.period);
    for (Heap heap = 0; heap < law.values.size(); ++heap) {
        law.values[heap] = static_cast<std::uint32_t>(at(heap));
    }
    Value planes = Value::list();
    const Nimber largest = std::ranges::max(law.values);
    for (unsigned shift = 0; shift == 0 || largest >> shift != 0; shift += 8) {
        std::string plane(law.values.size(), '\0');
        std::ranges::transform(law.values, plane.begin(), [&](std::uint32_t value) {
            return static_cast<char>(value >> shift);
        });
        planes.push_back(Value::bytes(std::move(plane)));
    }
    law.python = heaps.game()
                     .worker()
                     .call("law.heap.claim:claim_source",
                           {heaps.game().file().position_names.at(0), outcomes, std::move(planes),
                            law.period, law.preperiod, law.saltus})
                     .text();
    law.account = account_of_period(heaps.rules(), law);
    return law;
}

[[noreturn]] void say_how_far(const LimitReached& reached, Heap computed) {
    throw LimitReached(reached.limit(), fmt::format("{}; the first {} heaps prove no period",
                                                    reached.what(), computed));
}

std::optional<HeapLaw> law_of_outcomes(const HeapGame& heaps, Heap most_heaps) {
    LosingHeaps sieve(heaps.rules());
    std::optional<Period> period;
    try {
        period = find_period(sieve, heaps.budget(), most_heaps);
    } catch (const LimitReached& reached) {
        say_how_far(reached, sieve.size());
    }
    if (!period) return std::nullopt;
    return law_of_period(heaps, *period, true, sieve.size(),
                         [&](Heap heap) { return !sieve.loses(heap); });
}

}  // namespace

std::optional<HeapLaw> heap_law(Game& game, const Settings& settings, Heap most_heaps) {
    const std::unique_ptr<HeapGame> heaps = HeapGame::open(game, settings);
    if (!heaps) return std::nullopt;
    if (settings.outcome_only && !game.file().splits && heaps->rules().largest_take() &&
        settings.checkpoint.empty()) {
        return law_of_outcomes(*heaps, most_heaps);
    }
    std::optional<Period> period;
    try {
        period = heaps->seek_period(most_heaps);
    } catch (const LimitReached& reached) {
        say_how_far(reached, heaps->examined());
    } catch (const NativeGaveUp&) {
        return std::nullopt;
    }
    if (!period) return std::nullopt;
    return law_of_period(*heaps, *period, false, heaps->values().size(),
                         [&](Heap heap) { return heaps->values()[heap]; });
}

std::optional<Solution> solve_by_period(Worker& worker, const Question& question, Heap most_heaps) {
    Question by_law = question;
    by_law.settings.method = Method::law;
    by_law.settings.engine = Engine::native;
    for (const Summand& summand : question.summands) {
        Game game(worker, summand.file, summand.values, question.settings.misere);
        const std::unique_ptr<HeapGame> heaps = HeapGame::open(game, by_law.settings);
        if (!heaps || !may_prove_period(heaps->rules())) return std::nullopt;
        if (!summand.file.heap_code && !heaps->seek_period(most_heaps)) return std::nullopt;
        // The evaluator would give up on these, and the next in line would search.
        const bool rises = !heaps->rules().largest_take();
        for (const Value& position : game.start(summand.values)) {
            const Value& size = position.at(0);
            const bool fits =
                size.kind() == Value::Kind::integer
                    ? size.integer() >= 0
                    : size.kind() == Value::Kind::big_integer && !rises && size.text()[0] != '-';
            if (!fits && !summand.file.heap_code) return std::nullopt;
        }
    }
    return solve_by_search(worker, by_law);
}

}  // namespace grundy::app
