#include "analysis/table_law.hpp"

#include <array>
#include <deque>
#include <map>
#include <set>

#include "analysis/law_search.hpp"
#include "engine/bounded_search.hpp"
#include "rules/python_client.hpp"

namespace grundy::app {
namespace {

/// In moves, for each level; its series share it.
constexpr std::array<std::int64_t, 3> work_of_level{2'000'000, 8'000'000, 24'000'000};

class PointSearch {
public:
    PointSearch(Worker& worker, const RulesFile& file, const python::PointPlan& plan,
                const Settings& settings)
        : plan_(plan), search_(worker, file, settings) {}

    /// Adds rows for at most `max_points` from the front of `points`, which it removes.
    void search(std::deque<Value>& points, std::size_t max_points, std::int64_t work, Value& rows) {
        const std::int64_t end = search_.work() + work;
        for (; !points.empty() && max_points > 0 && search_.work() < end; points.pop_front()) {
            const Value& point = points.front();
            if (done_.contains(point)) continue;
            Value values = plan_.fixed;
            for (std::size_t i = 0; i < plan_.names.size(); ++i) {
                values.set(plan_.names[i], point.at(i));
            }
            if (search_.game(values).valid(values)) {
                const auto found = search_.evaluate(values, end - search_.work());
                if (!found) return;
                rows.push_back(
                    Value::tuple({point, to_string(found->outcome),
                                  found->grundy ? Value(*found->grundy) : Value(), found->score}));
            }
            done_.insert(point);
            --max_points;
        }
    }

private:
    const python::PointPlan& plan_;
    BoundedSearch search_;
    std::set<Value> done_;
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
            const std::int64_t share = work_of_level.at(level) / std::ssize(all);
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
