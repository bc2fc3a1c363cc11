#include "engine/setting_search.hpp"

#include "engine/cpp_graph.hpp"
#include "engine/move_check.hpp"
#include "engine/native/native_graph.hpp"
#include "rules/cpp/cpp_game.hpp"
#include "rules/python_client.hpp"
#include "rules/python_graph.hpp"

namespace grundy::app {
namespace {

constexpr Prices python_prices{.position = 384, .new_position = 128, .move = 64};
constexpr Prices python_prices_if_wrapped{.position = 384, .new_position = 128, .move = 96};
constexpr Prices native_prices{.position = 32, .new_position = 16, .move = 8};
constexpr Prices guarded_prices{.position = 32, .new_position = 16, .move = 3};
constexpr std::int64_t price_of_a_turn = 2;
constexpr Work work_of_opening = 1000;
constexpr Work work_of_a_start = 4;

/// A proof needs a lowering anyway, so the first few come early.
constexpr int early_lowerings = 2;
constexpr Work work_before_an_early_lowering = 40'000;
constexpr Work work_before_a_lowering = 600'000;
constexpr Work work_before_a_compile = 1'500'000;
/// Each setting of compiled rules is checked against CPython.
constexpr Work work_before_using_a_compile = 50'000;

bool has_sequence(const Value::Items& items) {
    return std::ranges::any_of(items, [](const Value& item) {
        return item.is_container() || item.kind() == Value::Kind::string;
    });
}

/// Guarded moves know positions of a few forms, and a list or a word has one for each length.
bool may_have_any_form(const RulesFile& file, const Value& values, std::span<const Value> parts) {
    Value::Items given;
    for (const auto& [name, value] : values.entries()) {
        if (!file.is_parameter(name)) given.push_back(value);
    }
    return has_sequence(given) &&
           std::ranges::any_of(parts, [](const Value& part) { return has_sequence(part.items()); });
}

}  // namespace

SettingSearch::SettingSearch(OracleContext& context, const Value& values, bool is_one_start)
    : context_(context),
      parameters_(context.file.parameters_among(values)),
      is_one_start_(is_one_start) {
    if (!context.translates || context.file.start_sets_state) return;
    Value family = parameters_;
    for (std::size_t i = 0; i < family.items().size(); i += 2) {
        if (!family.at(i + 1).is_integer()) continue;
        integer_parameters_.push_back(family.at(i).text());
        family.replace(i + 1, Value::bytes(""));
    }
    std::shared_ptr<LoweringAttempt>& kept = context.lowerings[family];
    if (!kept) kept = std::make_shared<LoweringAttempt>();
    family_ = kept;
}

const std::shared_ptr<Game>& SettingSearch::game() {
    if (game_) return game_;
    game_ = Game::open(context_.worker, context_.file, parameters_, context_.settings.misere);
    context_.meter.add(work_of_opening * WorkMeter::unit);
    count_python_work(work_of_opening);
    return game_;
}

LoweredRules* SettingSearch::lowered() const {
    if (family_ && family_->rules) return &*family_->rules;
    return alone_ && alone_->rules ? &*alone_->rules : nullptr;
}

TurnCounter SettingSearch::turn_counter() const {
    return [&meter = context_.meter](std::int64_t turns) {
        if (turns > meter.room_for(price_of_a_turn)) throw TooLarge();
        meter.add(turns * price_of_a_turn);
    };
}

void SettingSearch::count_python_work(Work work) {
    python_work_ += work;
    context_.python_work += work;
    if (family_) family_->python_work += work;
}

std::pair<SettingSearch::Step, Work> SettingSearch::next_step() const {
    std::pair<Step, Work> next{Step::none, std::numeric_limits<Work>::max()};
    const auto consider = [&](Step step, Work left) {
        if (left < next.second) next = {step, left};
    };
    if (family_ && !family_->is_made) {
        const bool is_early = context_.lowerings_made < early_lowerings;
        consider(Step::lower_family,
                 (is_early ? work_before_an_early_lowering : work_before_a_lowering) -
                     family_->python_work);
    } else if (family_ && !family_->rules && !alone_ && !integer_parameters_.empty()) {
        consider(Step::lower_setting, work_before_a_lowering - python_work_);
    }
    // Compiled rules apply `canonical`, which tables must not rely on.
    if (context_.translates && context_.may_compile && !compiled_.is_tried &&
        !context_.file.defines("canonical")) {
        consider(Step::compile, std::max(work_before_a_compile - context_.python_work,
                                         work_before_using_a_compile - python_work_));
    }
    return next;
}

void SettingSearch::take(Step step, const Value& values, std::span<const Value> parts) {
    if (step == Step::lower_family) {
        lower(*family_, integer_parameters_, values, parts);
    } else if (step == Step::lower_setting) {
        alone_ = std::make_unique<LoweringAttempt>();
        lower(*alone_, {}, values, parts);
    } else {
        compile(parts);
    }
}

void SettingSearch::lower(LoweringAttempt& attempt, std::vector<std::string> symbolic,
                          const Value& values, std::span<const Value> parts) {
    attempt.is_made = true;
    if (may_have_any_form(context_.file, values, parts)) return;
    ++context_.lowerings_made;
    try {
        attempt.rules.emplace(game(), std::move(symbolic), values, parts);
    } catch (const Unsupported&) {
        // Another source lists the moves.
    }
}

void SettingSearch::compile(std::span<const Value> parts) {
    compiled_.is_tried = true;
    try {
        CompiledRules rules = compile_rules(*game(), parts, Compiling::allowed).value();
        check_moves(*game_, rules, parts, context_.settings);
        compiled_.search = std::make_shared<CountedSearch>(
            game_, graph_of(std::move(rules), context_.file, 1, context_.worker.budget()),
            EngineKind::native, native_prices, context_.meter);
    } catch (const NativeGaveUp&) {
        context_.may_compile = false;
    }
}

/// Throws TooLarge if `query.may_not_end` and CPython takes too long.
template <class Call>
auto SettingSearch::in_python(const Oracle::Query& query, const Call& call) {
    if (!query.may_not_end || context_.file.cpp) return call();
    const python::LimitedCalls limited(context_.worker);
    try {
        return call();
    } catch (const TimeSliceEnded&) {
        own_.reset();  // Python may have numbered positions of which the graph has not heard
        expected_.clear();
        context_.meter.add(query.max_work * WorkMeter::unit);
        throw TooLarge();
    }
}

bool SettingSearch::lowers_start(const Value& values) const {
    return lowered() != nullptr && lowered()->has_start_for(values);
}

std::optional<StartParts> SettingSearch::lowered_start(const Value& values,
                                                       const Oracle::Query& query) {
    if (!lowers_start(values)) return std::nullopt;
    try {
        context_.meter.allow(query.max_work);
        StartParts parts = lowered()->start(values, query.checks_valid, turn_counter());
        context_.meter.add(WorkMeter::unit);
        return std::make_optional(std::move(parts));
    } catch (const NativeGaveUp&) {
        return std::nullopt;
    }
}

std::vector<StartParts> SettingSearch::starts(std::span<const Value> values,
                                              const Oracle::Query& query) {
    std::vector<StartParts> found;
    if (std::optional<StartParts> lowered = lowered_start(values[0], query)) {
        found.push_back(std::move(*lowered));
        return found;
    }
    if (only_start_) return {*only_start_};
    Game& played = *game();
    found = in_python(query, [&] {
        return played.starts(is_one_start_ ? values.first(1) : values, query.checks_valid);
    });
    if (is_one_start_ && found[0]) only_start_ = found[0];
    context_.meter.add(std::ssize(found) * work_of_a_start * WorkMeter::unit);
    count_python_work(std::ssize(found) * work_of_a_start);
    if (const auto [step, left] = next_step();
        step == Step::lower_family && left <= 0 && found[0] && !found[0]->empty()) {
        take(step, values[0], *found[0]);
    }
    return found;
}

CountedSearch& SettingSearch::own_search() {
    if (own_) return *own_;
    const RulesFile& file = context_.file;
    if (file.cpp) {
        dynamic_cast<CppGame&>(*game()).loaded().limit_output(1 << 20);
        own_ = std::make_shared<CountedSearch>(game_, cpp_graph(*game_), EngineKind::native,
                                               native_prices, context_.meter);
    } else {
        const bool wraps = file.splits || file.scoring || file.extra_turns;
        std::unique_ptr<RulesGraph> graph = python_graph(*game(), PythonGraphUse::many_starts);
        own_ = std::make_shared<CountedSearch>(game_, std::move(graph), EngineKind::python,
                                               wraps ? python_prices_if_wrapped : python_prices,
                                               context_.meter);
    }
    return *own_;
}

void SettingSearch::expect(std::span<const StartParts> starts, Player mover) {
    expected_.clear();
    if (starts.size() < 2 || lowered() != nullptr || compiled_.search) return;
    std::vector<Value> positions;
    for (const StartParts& start : starts) {
        if (start) positions.insert(positions.end(), start->begin(), start->end());
    }
    const std::vector<PositionId> ids = own_search().graph().intern_all(positions, mover);
    expected_.reserve(ids.size());
    for (std::size_t i = ids.size(); i-- > 0;)
        expected_.emplace_back(std::move(positions[i]), ids[i]);
}

std::vector<PositionId> SettingSearch::own_ids(std::span<const Value> parts, Player mover) {
    std::vector<PositionId> ids;
    for (; ids.size() < parts.size() && !expected_.empty(); expected_.pop_back()) {
        if (expected_.back().first != parts[ids.size()]) break;
        ids.push_back(expected_.back().second);
    }
    return ids.size() == parts.size() ? ids : own_search().graph().intern_all(parts, mover);
}

Evaluation SettingSearch::by_own_moves(std::span<const Value> parts, const Oracle::Query& query) {
    CountedSearch& search = own_search();
    return in_python(query, [&] {
        Evaluation found =
            search.evaluate(own_ids(parts, query.first), query.first, query.outcome_only);
        if (context_.file.cpp && context_.file.defines("canonical")) {
            search.check_canonical(parts, query.first);
        }
        latest_ = &search;
        return found;
    });
}

std::optional<Evaluation> SettingSearch::by_translation(std::span<const Value> parts,
                                                        const Oracle::Query& query) {
    for (Translated* const source : {&guarded_, &compiled_}) {
        // Compiled loops that list no move are not counted.
        if (source == &compiled_ && query.may_not_end) break;
        try {
            context_.meter.allow(query.max_work);
            if (source == &guarded_ && lowered() != nullptr && !guarded_.is_tried) {
                guarded_.is_tried = true;
                guarded_.search = std::make_shared<CountedSearch>(
                    lowered()->game(), lowered()->graph(parameters_, turn_counter()),
                    EngineKind::native, guarded_prices, context_.meter);
            }
            if (!source->search) continue;
            CountedSearch& search = *source->search;
            Evaluation found = search.evaluate(search.graph().intern_all(parts, query.first),
                                               query.first, query.outcome_only);
            source->failures_left = std::min(source->failures_left + 1, 1000);
            latest_ = &search;
            return found;
        } catch (const NativeGaveUp&) {
            if (--source->failures_left == 0) source->search.reset();
        }
    }
    return std::nullopt;
}

Evaluation SettingSearch::evaluate(const Value& values, std::span<const Value> parts,
                                   const Oracle::Query& query) {
    WorkMeter& meter = context_.meter;
    for (Work room = query.max_work / (query.may_not_end ? 10 : 1);;) {
        if (std::optional<Evaluation> found = by_translation(parts, query)) return *found;
        own_search();
        const auto [step, left] = next_step();
        const bool may_translate = left < room && !parts.empty() && !query.may_not_end;
        if (!may_translate || left > 0) {
            const Work before = meter.work();
            meter.allow(may_translate ? left : room);
            try {
                Evaluation found = by_own_moves(parts, query);
                count_python_work(meter.work() - before);
                return found;
            } catch (const TooLarge&) {
                count_python_work(meter.work() - before);
                if (!may_translate) throw;
                room -= left;
            }
        }
        take(step, values, parts);
    }
}

std::vector<std::shared_ptr<CountedSearch>> SettingSearch::searches() const {
    std::vector<std::shared_ptr<CountedSearch>> all{guarded_.search, compiled_.search, own_};
    std::erase(all, nullptr);
    return all;
}

std::size_t SettingSearch::bytes() const {
    const auto size = [](const auto& search) { return search ? search->graph().size() : 0; };
    return (game_ ? 1'500'000 : 20'000) + 60 * (size(guarded_.search) + size(compiled_.search)) +
           (context_.file.cpp ? 60 : 250) * size(own_);
}

}  // namespace grundy::app
