#include "engine/oracle.hpp"

#include <map>

#include "engine/counted_search.hpp"
#include "engine/cpp_graph.hpp"
#include "rules/cpp/cpp_game.hpp"
#include "rules/python_graph.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t max_kept_games = 400;
constexpr Work max_kept_work = 100'000'000;
constexpr std::size_t max_starts_at_once = 1024;
constexpr Prices python_prices{8 * WorkMeter::unit, WorkMeter::unit};
constexpr Prices cpp_prices{WorkMeter::unit, WorkMeter::unit / 4};
constexpr std::int64_t price_of_opening = 1000 * WorkMeter::unit;

}  // namespace

class Oracle::Searches {
public:
    /// One setting of the parameters; or one start, if `start` sets state.
    struct Setting {
        Value key;
        std::shared_ptr<Game> game;
        std::unique_ptr<CountedSearch> search;
        std::optional<StartParts> only_start;  ///< if `start` sets state, and has run
    };

    Searches(Worker& worker, RulesFile file, Settings settings, std::function<void()> check)
        : meter([&worker, check_deadline = std::move(check)] {
              worker.budget().check();
              check_deadline();
          }),
          worker_(worker),
          file_(std::move(file)),
          settings_(std::move(settings)) {}

    [[nodiscard]] bool is_own_game(const Value& values) const {
        return file_.start_sets_state && file_.uses_start(values.keys());
    }

    [[nodiscard]] Value key_of(const Value& values) const {
        return is_own_game(values) ? values : file_.parameters_among(values);
    }

    std::shared_ptr<Setting> setting_of(const Value& values) {
        Value key = key_of(values);
        if (last_ && last_->key == key) return last_;
        if (const auto found = kept_.find(key); found != kept_.end()) return last_ = found->second;
        if (meter.work() > kept_since_ + max_kept_work) {
            kept_.clear();
            kept_since_ = meter.work();
        }
        // Settings come round again in the same order, so the newest is the one to drop.
        if (kept_.size() >= max_kept_games) kept_.erase(last_->key);
        auto setting = std::make_shared<Setting>();
        setting->game = Game::open(worker_, file_, values, settings_.misere);
        meter.add(price_of_opening);
        setting->key = key;
        return last_ = kept_[std::move(key)] = std::move(setting);
    }

    CountedSearch& search_of(Setting& setting) {
        if (setting.search) return *setting.search;
        if (file_.cpp) {
            dynamic_cast<CppGame&>(*setting.game).loaded().limit_output(1 << 20);
            setting.search = std::make_unique<CountedSearch>(setting.game, cpp_graph(*setting.game),
                                                             EngineKind::native, cpp_prices, meter);
        } else {
            setting.search = std::make_unique<CountedSearch>(
                setting.game, python_graph(*setting.game, PythonGraphUse::many_starts),
                EngineKind::python, python_prices, meter);
        }
        return *setting.search;
    }

    /// Of the first few of `values`, which all have this setting.
    std::vector<StartParts> starts(Setting& setting, std::span<const Value> values) const {
        if (!is_own_game(values[0])) return setting.game->starts(values);
        if (!setting.only_start) setting.only_start = setting.game->starts(values.first(1))[0];
        return {*setting.only_start};
    }

    WorkMeter meter;

private:
    Worker& worker_;
    RulesFile file_;
    Settings settings_;
    std::map<Value, std::shared_ptr<Setting>> kept_;
    std::shared_ptr<Setting> last_;
    Work kept_since_ = 0;
};

Oracle::Oracle(Worker& worker, RulesFile file, Settings settings, Source /*source*/,
               std::function<void()> check_deadline)
    : searches_(std::make_unique<Searches>(worker, std::move(file), std::move(settings),
                                           std::move(check_deadline))) {}

Oracle::~Oracle() = default;

std::shared_ptr<Game> Oracle::game(const Value& values) {
    return searches_->setting_of(values)->game;
}

std::optional<Evaluation> Oracle::evaluate(const Value& values, const Query& query) {
    Row row = evaluate_all({&values, 1}, query, query.max_work).at(0);
    if (row.status == Row::Status::too_large) throw TooLarge();
    if (row.status == Row::Status::invalid) return std::nullopt;
    return std::move(row.evaluation);
}

Evaluation Oracle::evaluate_sum(const Value& values, std::span<const Value> parts,
                                const Query& query) {
    const auto setting = searches_->setting_of(values);
    CountedSearch& search = searches_->search_of(*setting);
    searches_->meter.allow(query.max_work);
    return search.evaluate(search.graph().intern_all(parts, query.first), query.first,
                           query.outcome_only);
}

std::vector<Oracle::Row> Oracle::evaluate_all(std::span<const Value> values, const Query& query,
                                              Work total_work, std::size_t max_too_large) {
    WorkMeter& meter = searches_->meter;
    const Work begin = meter.work();
    std::vector<Row> rows;
    for (std::size_t batch = 64; rows.size() < values.size();
         batch = std::min(2 * batch, max_starts_at_once)) {
        const std::span<const Value> rest = values.subspan(rows.size());
        Work before = meter.work();
        const auto setting = searches_->setting_of(rest[0]);
        std::size_t count = 1;
        while (count < std::min(batch, rest.size()) &&
               searches_->key_of(rest[count]) == setting->key) {
            ++count;
        }
        const std::vector<StartParts> starts = searches_->starts(*setting, rest.first(count));
        std::vector<Value> positions;
        for (const StartParts& start : starts) {
            if (start) positions.insert(positions.end(), start->begin(), start->end());
        }
        CountedSearch& search = searches_->search_of(*setting);
        const std::vector<PositionId> ids = search.graph().intern_all(positions, query.first);
        std::span<const PositionId> next = ids;
        for (const StartParts& start : starts) {
            Row& row = rows.emplace_back(Row{Row::Status::invalid, {}, 0});
            meter.add(WorkMeter::unit);
            if (start) {
                meter.allow(query.max_work);
                try {
                    row.evaluation =
                        search.evaluate(next.first(start->size()), query.first, query.outcome_only);
                    row.status = Row::Status::solved;
                } catch (const TooLarge&) {
                    row.status = Row::Status::too_large;
                }
                next = next.subspan(start->size());
            }
            row.work = meter.work() - before;
            before = meter.work();
            if (row.status == Row::Status::too_large && --max_too_large == 0) return rows;
            if (meter.work() - begin >= total_work) return rows;
        }
    }
    return rows;
}

void Oracle::for_each_solved(
    const Value& values,
    const std::function<bool(const Value&, Player, const Evaluation&)>& visit) {
    const auto setting = searches_->setting_of(values);
    CountedSearch& search = searches_->search_of(*setting);
    const std::size_t size = search.graph().size();
    std::vector<PositionId> ids;
    std::vector<std::pair<Player, Evaluation>> solved;
    for (PositionId id = 0; id < size; ++id) {
        for (const Player mover : {Player::left, Player::right}) {
            if (mover == Player::right && !search.is_sided()) continue;
            if (std::optional<Evaluation> found = search.known(id, mover)) {
                ids.push_back(id);
                solved.emplace_back(mover, std::move(*found));
            }
        }
        if (ids.size() < max_starts_at_once && id + 1 < size) continue;
        const std::vector<Value> positions = search.graph().positions(ids);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (!visit(positions[i], solved[i].first, solved[i].second)) return;
        }
        ids.clear();
        solved.clear();
    }
}

Work Oracle::work() const { return searches_->meter.work(); }

}  // namespace grundy::app
