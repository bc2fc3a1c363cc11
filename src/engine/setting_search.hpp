// The searches of one setting of the parameters, over the fastest source of moves that applies:
//
//     guarded moves -> compiled rules -> the rules' own moves
//
// A translation is made once CPython has done about as much counted work as it costs, so the choice
// depends neither on the clock nor on the cache. Where one gives up, the next source answers.
#pragma once

#include <map>

#include "engine/counted_search.hpp"
#include "engine/guarded/lowered_rules.hpp"
#include "engine/oracle.hpp"

namespace grundy::app {

/// A lowering that may be worth making.
struct LoweringAttempt {
    Work python_work = 0;  ///< that it would have saved
    bool is_made = false;
    std::optional<LoweredRules> rules;  ///< nothing if the rules do not lower
};

/// What the settings of one oracle share.
struct OracleContext {
    Worker& worker;
    RulesFile file;
    Settings settings;
    bool translates;
    WorkMeter meter;

    /// By the parameters, with the integers left open.
    std::map<Value, std::shared_ptr<LoweringAttempt>> lowerings = {};
    int lowerings_made = 0;
    Work python_work = 0;
    bool may_compile = true;
};

class SettingSearch {
public:
    /// With `is_one_start`, it serves only these very values, as `start` sets state.
    SettingSearch(OracleContext& context, const Value& values, bool is_one_start);

    const std::shared_ptr<Game>& game();

    /// The starts of the first few of `values`, at least one. Throws TooLarge.
    std::vector<StartParts> starts(std::span<const Value> values, const Oracle::Query& query);
    /// Whether `starts` is unlikely to call Python, so that a batch saves nothing.
    [[nodiscard]] bool lowers_start(const Value& values) const;
    /// The start, if the lowering tells it. `values` may be those of another setting.
    std::optional<StartParts> lowered_start(const Value& values, const Oracle::Query& query);
    /// Says that these will be evaluated next, in turn, so that they can be fetched together.
    void expect(std::span<const StartParts> starts, Player mover);

    /// `values` gave `parts`. Throws TooLarge.
    Evaluation evaluate(const Value& values, std::span<const Value> parts,
                        const Oracle::Query& query);
    /// Those that have been made, the translations first.
    [[nodiscard]] std::vector<std::shared_ptr<CountedSearch>> searches() const;
    /// The search that gave the last evaluation. Requires that it did not throw.
    [[nodiscard]] CountedSearch& latest() const { return *latest_; }

    /// Roughly.
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Translated {
        std::shared_ptr<CountedSearch> search;
        bool is_tried = false;
        int failures_left = 4;  ///< each answer adds one
    };
    enum class Step : std::uint8_t { lower_family, lower_setting, compile, none };

    [[nodiscard]] LoweredRules* lowered() const;
    [[nodiscard]] TurnCounter turn_counter() const;
    void count_python_work(Work work);
    /// The next translation, and the work that CPython may do before it.
    [[nodiscard]] std::pair<Step, Work> next_step() const;
    void take(Step step, const Value& values, std::span<const Value> parts);
    void lower(LoweringAttempt& attempt, std::vector<std::string> symbolic, const Value& values,
               std::span<const Value> parts);
    void compile(std::span<const Value> parts);

    std::optional<Evaluation> by_translation(std::span<const Value> parts,
                                             const Oracle::Query& query);
    Evaluation by_own_moves(std::span<const Value> parts, const Oracle::Query& query);
    CountedSearch& own_search();
    std::vector<PositionId> own_ids(std::span<const Value> parts, Player mover);
    template <class Call>
    auto in_python(const Oracle::Query& query, const Call& call);

    OracleContext& context_;
    Value parameters_;
    std::vector<std::string> integer_parameters_;
    bool is_one_start_;
    std::optional<StartParts> only_start_;
    std::shared_ptr<Game> game_;
    std::shared_ptr<LoweringAttempt> family_;
    std::unique_ptr<LoweringAttempt> alone_;  ///< for these parameters, if the family's has failed
    Work python_work_ = 0;
    Translated guarded_, compiled_;
    std::shared_ptr<CountedSearch> own_;
    CountedSearch* latest_ = nullptr;
    /// Positions with their ids in `own_`, the next one last.
    std::vector<std::pair<Value, PositionId>> expected_;
};

}  // namespace grundy::app
