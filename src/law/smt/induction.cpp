#include "law/smt/induction.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace grundy::app::smt {
namespace {

constexpr std::size_t first_samples = 160;
constexpr std::size_t samples_per_repair = 40;
constexpr int max_witness_repairs = 14;
constexpr std::size_t corner_samples = 4000;
constexpr int neighbour_count = 300;
constexpr int largest_with_nested_loops = 100;

std::string primed(const std::string& name) { return name + "''"; }

/// That one of these moves can be made, with loop variables of its own.
Term exhibits_a_move(const std::vector<Step*>& steps) {
    Terms all;
    for (const Step* step : steps) {
        Substitution own;
        for (const Loop& loop : step->move.scope.loops) own[loop.name] = var(primed(loop.name));
        all.push_back(substitute(step->condition, own));
    }
    return or_(all);
}

/// The sample positions, each with a Grundy value to reach or with one of its moves: with values
/// for `names`, which go on past those of the form.
std::vector<Sample> extended_positions(Samples& samples, const Values& values, Node node,
                                       const Variables& names) {
    const Variables own = values.setting.names(node.form);
    const TotalFunction claimed(values.claimed.at(node), own);
    Random& random = samples.random;
    std::vector<Sample> pool;
    for (const Sample& position : samples.positions(node.form)) {
        Bindings known = point_at(position, own);
        if (contains(names, target_name)) {
            const Integer last = std::max<Integer>(claimed(position)[0] - 1, 0);
            known[target_name] =
                random.choice<Integer>({0, last, random.uniform(0, last), random.uniform(0, last)});
        } else if (names.size() > own.size()) {
            for (const Step* step : samples.steps(node.form, node.player)) {
                const Sample move = step->pick(position, random).value_or(Sample());
                for (std::size_t i = 0; i < move.size(); ++i)
                    known[primed(step->names[i])] = move[i];
            }
        }
        pool.push_back(sample_at(known, names));
    }
    return pool;
}

OrderedSet<Sample, SampleHash> samples_near(const Sample& point, Random& random) {
    OrderedSet<Sample, SampleHash> found;
    for (int i = 0; i < neighbour_count; ++i) {
        Sample moved = point;
        for (Integer& value : moved) {
            value +=
                random.choice<std::int64_t>({0, 0, random.between(-2, 2), random.between(-9, 30)});
        }
        found.insert(std::move(moved));
    }
    return found;
}

/// Tells a claim that is wrong at `point` from a move that we cannot express.
NotProved stuck_at(const Bindings& point, const Term& premise, const Witnesses& moves,
                   const Values& values, const Variables& own) {
    const Failure failure{premise, one_works(moves), point};
    const std::string where = spelled(point);
    for (const Witness& move : moves) {
        Substitution fixed;
        for (const auto& [name, value] : point) {
            if (!contains(own, name)) fixed.emplace(name, value);
        }
        const TotalFunction works(substitute(move.good, fixed), move.step->names);
        const int widest = move.open_loops().size() < 2 ? 3000 : 100;
        const Step::Listing listing = move.step->for_each_point(
            sample_at(point, own), widest, [&](const Sample& each) { return !works.holds(each); });
        if (listing == Step::Listing::stopped) {
            return NotProved("no formula was found for the right move at " + where);
        }
        if (listing == Step::Listing::too_wide) {
            return {"no right move was found at " + where, failure};
        }
    }
    return {fmt::format("the step '{}' fails at {}", values.some_move, where), failure};
}

}  // namespace

void Induction::check_every_move(Node node) const {
    const Term& inside = region.at(node.form);
    if (values.kind == ClaimKind::grundy) {
        obligations.require("natural", "no Grundy value is negative", inside,
                            Term(0) <= values.claimed.at(node),
                            {values.setting.names(node.form), samples.positions(node.form)});
    }
    for (const Step* step : samples.steps(node.form, node.player)) {
        const Term premise = and_(inside, step->condition);
        const Seen seen{step->names, step->seen};
        obligations.require("every-move", values.every_move, premise, values.allowed(node, *step),
                            seen);
        if (progress != nullptr) {
            obligations.require("progress", "the loser cannot delay for ever", premise,
                                progress->of_every_move(node, *step), seen);
        }
    }
}

Witnesses Induction::check_some_move(Node node) const {
    const std::vector<Step*>& steps = samples.steps(node.form, node.player);
    const Term premise = and_(region.at(node.form), playing(values.setting.state(node.form)),
                              values.needs_move(node, exhibits_a_move(steps)));
    const Variables own = values.setting.names(node.form);
    Variables names = own;
    for (const std::string& name : variables(premise)) add_once(names, name);
    if (values.kind == ClaimKind::grundy) add_once<std::string>(names, target_name);

    Witnesses moves;
    bool nested = false;  // inner loops are run in full while the outer ones are chosen
    for (const Step* step : steps) {
        const Term advances = progress != nullptr ? progress->of_chosen_move(node, *step) : true;
        moves.push_back({step, and_(values.achieves(node, *step), advances)});
        nested = nested || step->move.scope.loops.size() > 1;
    }
    const TotalFunction applies(premise, names);
    std::vector<Sample> pool = extended_positions(samples, values, node, names);
    const auto is_useless = [&](const Sample& sample) {
        return !applies.holds(sample) || (nested && size_of(sample) > largest_with_nested_loops);
    };
    std::erase_if(pool, is_useless);
    std::vector<Sample> chosen;
    const std::size_t stride = std::max<std::size_t>(pool.size() / first_samples, 1);
    for (std::size_t i = 0; i < pool.size(); i += stride) chosen.push_back(pool[i]);
    // Play seldom meets the corners of the region, and Z3 is slow to point them out.
    for (std::size_t i = 0; i < corner_samples && !chosen.empty(); ++i) {
        Sample small = samples.random.choice(chosen);
        for (Integer& value : small) {
            if (abs(value) > 2) value = value % samples.random.choice({4, 8, 16, 64});
        }
        if (!is_useless(small)) pool.push_back(std::move(small));
    }

    for (int repair = 0; repair < max_witness_repairs; ++repair) {
        values.setting.question.check_deadline();
        const auto covered = cover(moves, values.claimed.at(node), names, chosen);
        if (const auto* uncovered = std::get_if<Sample>(&covered)) {
            throw stuck_at(point_at(*uncovered, names), premise, moves, values, own);
        }
        const Term goal = one_works(std::get<Witnesses>(covered));
        const TotalFunction works(goal, names);
        std::vector<Sample> missed = pool;
        std::erase_if(missed, [&](const Sample& sample) { return works.holds(sample); });
        if (missed.empty()) {
            const Answer answer = obligations.attempt(premise, goal);
            if (answer.proved) {
                obligations.record("some-move", values.some_move, answer);
                return std::get<Witnesses>(covered);
            }
            if (!answer.point) break;
            const Bindings found =
                nested ? obligations.solver().shrink(premise, goal, *answer.point) : *answer.point;
            missed.push_back(sample_at(found, names));
            for (const Sample& sample : samples_near(missed[0], samples.random)) {
                if (!applies.holds(sample)) continue;
                pool.push_back(sample);
                if (!works.holds(sample)) missed.push_back(sample);
            }
        }
        missed.resize(std::min(missed.size(), samples_per_repair));
        chosen.insert(chosen.end(), missed.begin(), missed.end());
    }
    throw NotProved("Z3 could not show that " + values.some_move);
}

}  // namespace grundy::app::smt
