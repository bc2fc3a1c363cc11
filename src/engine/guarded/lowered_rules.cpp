#include "engine/guarded/lowered_rules.hpp"

namespace grundy::app {
namespace {

constexpr std::int64_t max_start_parts = 1 << 20;

std::int64_t small_integer_in(const Value& value) {
    if (value.kind() != Value::Kind::integer) throw NativeGaveUp("an integer passes 64 bits");
    return value.integer();
}

}  // namespace

LoweredRules::LoweredRules(std::shared_ptr<Game> game, std::vector<std::string> symbolic,
                           const Value& example, std::span<const Value> parts)
    : game_(std::move(game)), symbolic_(std::move(symbolic)) {
    const RulesFile& file = game_->file();
    const Lowering lowering(*game_, symbolic_);
    loading_.emplace(lowering.obligations(), symbolic_);
    std::vector<Symbolic> starts;
    try {
        starts = lower_start(lowering, example);
    } catch (const Unsupported&) {
        // CPython runs it.
    }
    for (const Value& part : parts) starts.push_back(Symbolic::of(part));
    OrderedSet<Symbolic> forms;
    for (const Symbolic& each : starts) forms.insert(form_of(each, file.position_names));
    const GuardedGame guarded = lowering.states({forms.begin(), forms.end()}, true);
    std::vector<GuardedTerm> scores;
    if (file.defines("score")) {
        scores.reserve(guarded.states.size());
        for (const auto& state : guarded.states) scores.push_back(lowering.score(state.first));
    }
    moves_ = std::make_shared<const PreparedGame>(guarded, scores);
}

std::vector<Symbolic> LoweredRules::lower_start(const Lowering& lowering, const Value& example) {
    SymbolicValues given;
    std::vector<std::string> names;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < example.items().size(); i += 2) {
        const std::string& name = example.at(i).text();
        const Value& value = example.at(i + 1);
        const bool is_parameter = game_->file().is_parameter(name);
        if (is_parameter ? std::ranges::count(symbolic_, name) > 0 : value.is_integer()) {
            given.emplace(name, var(name));
            names.push_back(name);
            places.push_back(i + 1);
        } else if (is_parameter || value.is_none() || value.kind() == Value::Kind::boolean) {
            given.emplace(name, Symbolic::of(value));
        } else {
            throw Unsupported(name + " may have any length");
        }
    }
    const GuardedStart lowered = lowering.start(given);
    Start start{example, places, {lowering.obligations(), names}, {lowered.obligations, names}};
    std::size_t frame_size = std::max(start.loading.frame_size(), start.obligations.frame_size());
    std::vector<Symbolic> parts;
    for (const GuardedMove& each : lowered.cases) {
        start.cases.emplace_back(PreparedMove(each, names), each.parts);
        frame_size = std::max(frame_size, start.cases.back().first.frame_size());
        parts.insert(parts.end(), each.parts.begin(), each.parts.end());
    }
    if (game_->file().defines("valid")) {
        try {
            const GuardedTerm valid = lowering.valid(given);
            start.valid.emplace(PreparedObligations(valid.obligations, names),
                                IntegerFunction(valid.term, names));
            frame_size = std::max(frame_size, start.valid->first.frame_size());
        } catch (const Unsupported&) {
            // It serves those who have no need of `valid`.
        }
    }
    frame_.resize(frame_size);
    start_ = std::move(start);
    return parts;
}

std::unique_ptr<RulesGraph> LoweredRules::graph(const Value& values, TurnCounter count) const {
    std::vector<std::int64_t> frame(loading_->frame_size());
    for (std::size_t i = 0; i < symbolic_.size(); ++i) {
        frame[i] = small_integer_in(values.at(symbolic_[i]));
    }
    loading_->require(frame.data(), count);
    frame.resize(symbolic_.size());
    return guarded_graph(moves_, std::move(frame), std::move(count));
}

bool LoweredRules::has_start_for(const Value& values) const {
    if (!start_ || values.items().size() != start_->example.items().size()) return false;
    for (std::size_t i = 0; i < values.items().size(); ++i) {
        const Value& own = start_->example.at(i);
        const bool is_symbolic = std::ranges::count(start_->places, i) > 0;
        const bool fits = is_symbolic ? values.at(i).kind() == Value::Kind::integer
                                      : values.at(i).kind() == own.kind() && values.at(i) == own;
        if (!fits) return false;
    }
    return true;
}

StartParts LoweredRules::start(const Value& values, bool checks_valid, const TurnCounter& count) {
    if (!has_start_for(values)) throw NativeGaveUp("start is not lowered");
    for (std::size_t i = 0; i < start_->places.size(); ++i) {
        frame_[i] = values.at(start_->places[i]).integer();
    }
    start_->loading.require(frame_.data(), count);
    if (checks_valid && game_->file().defines("valid")) {
        if (!start_->valid) throw NativeGaveUp("valid is not lowered");
        start_->valid->first.require(frame_.data(), count);
        if (small_value(start_->valid->second, frame_.data()) == 0) return std::nullopt;
    }
    start_->obligations.require(frame_.data(), count);
    StartParts parts;
    for (const auto& each : start_->cases) {
        each.first.for_each(frame_.data(), count, values_, [&] {
            parts.emplace();
            const std::int64_t* integers = values_.integers.data();
            for (std::size_t i = 0; i < each.second.size(); ++i) {
                const std::int64_t copies = values_.copies.empty() ? 1 : values_.copies[i];
                if (copies > max_start_parts) throw NativeGaveUp("start has too many parts");
                Value part = value_with(each.second[i], integers);
                for (std::int64_t copy = 1; copy < copies; ++copy) parts->push_back(part);
                if (copies > 0) parts->push_back(std::move(part));
            }
        });
        if (parts) return parts;
    }
    throw NativeGaveUp("no case of start applies");
}

}  // namespace grundy::app
