#include "analysis/table_law.hpp"

#include <deque>
#include <map>
#include <set>

#include "analysis/law_search.hpp"
#include "base/watchdog.hpp"
#include "engine/engine_chain.hpp"
#include "rules/python_client.hpp"

namespace grundy::app {
namespace {

/// Positions are counted so that the same question gets the same tables. The time is for a point
/// that is itself too large, or has too many moves.
struct Work {
    std::uint64_t positions;
    std::chrono::milliseconds time;
};

/// For each level; its series share it.
constexpr std::array<Work, 3> work_of_level{{{150'000, std::chrono::milliseconds(1000)},
                                             {600'000, std::chrono::milliseconds(1500)},
                                             {2'000'000, std::chrono::milliseconds(2500)}}};
/// What opening a game costs, in positions.
constexpr std::uint64_t opening_work = 500;

class PointSearch {
public:
    PointSearch(Worker& worker, const RulesFile& file, const python::PointPlan& plan,
                const Settings& settings)
        : worker_(worker), file_(file), plan_(plan), settings_(settings) {}

    /// Adds rows for at most `max_points` from the front of `points`, which it removes.
    void search(std::deque<Value>& points, std::size_t max_points, Work work, Value& rows) {
        Budget& budget = worker_.budget();
        const auto now = Budget::Clock::now();
        if (budget.deadline() != Budget::Clock::time_point::max()) {  // leave time for guessing
            work.time = std::min(work.time, std::chrono::duration_cast<std::chrono::milliseconds>(
                                                (budget.deadline() - now) / 8));
        }
        try {
            const Watchdog watchdog(budget, [&] {
                if (Budget::Clock::now() >= now + work.time) budget.stop();
            });
            for (spent_ = 0; !points.empty() && max_points > 0 && spent_ < work.positions;) {
                budget.check();
                if (!done_.contains(points.front())) {
                    add_row(points.front(), rows);
                    done_.insert(points.front());
                    --max_points;
                }
                points.pop_front();
            }
        } catch (const LimitReached& reached) {
            if (reached.limit() != Limit::cancelled) throw;
            engines_.reset();
        }
        budget.resume();
    }

private:
    void add_row(const Value& point, Value& rows) {
        Value values = plan_.fixed;
        for (std::size_t i = 0; i < plan_.names.size(); ++i)
            values.set(plan_.names[i], point.at(i));
        if (!engines_ || game_->parameters() != file_.parameters_among(values)) {
            engines_.reset();
            game_ = Game::open(worker_, file_, values, settings_.misere);
            engines_.emplace(GameSum({game_.get()}, settings_, false));
            solved_ = 0;
            spent_ += opening_work;
        }
        if (!game_->valid(values)) return;
        const Evaluation found =
            engines_->evaluate({{{0, game_->start(values)[0]}}, settings_.first});
        spent_ += engines_->positions() - std::exchange(solved_, engines_->positions());
        rows.push_back(Value::tuple({point, to_string(found.outcome),
                                     found.grundy ? Value(*found.grundy) : Value(), found.score}));
    }

    Worker& worker_;
    const RulesFile& file_;
    const python::PointPlan& plan_;
    const Settings& settings_;
    std::unique_ptr<Game> game_;
    std::optional<EngineChain> engines_;
    std::set<Value> done_;
    std::uint64_t solved_ = 0;
    std::uint64_t spent_ = 0;
};

}  // namespace

Value law_from_tables(Worker& worker, const RulesFile& file, const std::vector<std::string>& words,
                      const Settings& settings) {
    const python::PointPlan plan =
        python::plan_points(worker, file.name, words, law_settings(worker.budget(), settings));
    PointSearch searcher(worker, file, plan, settings);
    std::map<std::string, std::deque<Value>> pending;
    Value::Items levels(work_of_level.size(), Value::list());
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const std::vector<python::PointSeries>& all = plan.levels.at(level);
        for (const auto& [name, points] : all) {
            const Work& work = work_of_level.at(level);
            const Work share{work.positions / all.size(),
                             std::max<std::chrono::milliseconds>(work.time / all.size(),
                                                                 std::chrono::milliseconds(100))};
            std::deque<Value>& rest = pending[name];
            rest.insert(rest.end(), points.begin(), points.end());
            searcher.search(rest, points.empty() ? rest.size() : points.size(), share,
                            levels[level]);
        }
    }
    bool complete = false;
    if (plan.whole) {
        std::deque<Value> rest(plan.whole->begin(), plan.whole->end());
        searcher.search(rest, rest.size(), work_of_level.back(), levels.back());
        complete = rest.empty();
    }
    return python::guess_from_rows(worker, file, words, law_settings(worker.budget(), settings),
                                   Value::list(std::move(levels)), complete);
}

}  // namespace grundy::app
