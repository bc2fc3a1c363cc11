#include "engine/oracle.hpp"

#include "engine/setting_search.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t max_kept_bytes = std::size_t{512} << 20;
constexpr Work work_between_weighings = 1'000'000;
constexpr std::size_t max_starts_at_once = 1024;
constexpr std::size_t max_options_tried = 200;

/// The options that are one position each, with the other player to move.
std::vector<PositionId> plain_options(RulesGraph& graph, const Value& position, Player mover) {
    const PositionId id = graph.intern(position);
    detail::OptionWords words;
    if (graph.result(id, mover) == Result::none) graph.expand(id, mover, words);
    std::vector<PositionId> options;
    detail::for_each_packed(words, [&](const detail::Option& option) {
        if (option.parts.size() == 1 && !option.again) options.push_back(option.parts[0]);
    });
    return options;
}

}  // namespace

class Oracle::Searches {
public:
    Searches(Worker& worker, RulesFile file, Settings settings, Source source,
             std::function<void()> check)
        : context{worker, std::move(file), std::move(settings), source == Source::fastest,
                  WorkMeter([&worker, check_deadline = std::move(check)] {
                      worker.budget().check();
                      check_deadline();
                  })} {
        if (context.file.cpp || context.settings.engine == EngineKind::python) {
            context.translates = false;
        }
    }

    /// Stays valid until the next call.
    const std::shared_ptr<SettingSearch>& setting_of(const Value& values) {
        if (context.meter.work() >= next_weighing_ || kept_.size() >= max_count_) make_room();
        const auto [entry, is_new] = kept_.try_emplace(key_of(values));
        if (is_new) {
            entry->second = {std::make_shared<SettingSearch>(context, values, is_one_start(values)),
                             ++opened_};
        }
        return entry->second.search;
    }

    /// The starts of the first few of `values` that have the same setting, which is `setting`.
    std::vector<StartParts> starts(SettingSearch& setting, std::span<const Value> values,
                                   const Query& query, std::size_t max_count) const {
        std::size_t count = 1;
        if (values.size() > 1 && !query.may_not_end && !setting.lowers_start(values[0])) {
            const Value key = key_of(values[0]);
            while (count < std::min(max_count, values.size()) && key_of(values[count]) == key) {
                ++count;
            }
        }
        return setting.starts(values.first(count), query);
    }

    OracleContext context;
    /// Its lowering may tell the starts of other settings, which then need not be opened.
    std::shared_ptr<SettingSearch> last_for_starts;

private:
    struct Kept {
        std::shared_ptr<SettingSearch> search;
        std::size_t number = 0;
    };

    [[nodiscard]] bool is_one_start(const Value& values) const {
        return context.file.start_sets_state && context.file.uses_start(values.keys());
    }

    [[nodiscard]] Value key_of(const Value& values) const {
        return is_one_start(values) ? values : context.file.parameters_among(values);
    }

    /// Drops the largest settings first, and then the newest: they come round in the same order.
    void make_room() {
        std::size_t bytes = 0;
        for (const auto& entry : kept_) bytes += entry.second.search->bytes();
        if (bytes > max_kept_bytes) {
            std::multimap<std::pair<std::size_t, std::size_t>, Value, std::greater<>> order;
            for (const auto& [key, kept] : kept_) {
                order.emplace(std::pair(kept.search->bytes() >> 24, kept.number), key);
            }
            for (auto next = order.begin(); bytes > max_kept_bytes / 4 * 3; ++next) {
                bytes -= kept_.extract(next->second).mapped().search->bytes();
            }
            std::erase_if(context.lowerings,
                          [](const auto& entry) { return !entry.second->is_made; });
        }
        max_count_ = kept_.size() + kept_.size() / 4 + 64;
        next_weighing_ = context.meter.work() + work_between_weighings;
    }

    std::map<Value, Kept> kept_;
    std::size_t opened_ = 0;
    std::size_t max_count_ = 64;
    Work next_weighing_ = work_between_weighings;
};

Oracle::Oracle(Worker& worker, RulesFile file, Settings settings, Source source,
               std::function<void()> check_deadline)
    : searches_(std::make_unique<Searches>(worker, std::move(file), std::move(settings), source,
                                           std::move(check_deadline))) {}

Oracle::~Oracle() = default;

std::shared_ptr<Game> Oracle::game(const Value& values) {
    return searches_->setting_of(values)->game();
}

std::vector<StartParts> Oracle::starts(std::span<const Value> values, const Query& query) {
    std::vector<StartParts> all;
    all.reserve(values.size());
    while (all.size() < values.size()) {
        const std::span<const Value> rest = values.subspan(all.size());
        std::shared_ptr<SettingSearch>& setting = searches_->last_for_starts;
        if (auto start = setting ? setting->lowered_start(rest[0], query) : std::nullopt) {
            all.push_back(std::move(*start));
            continue;
        }
        setting = searches_->setting_of(rest[0]);
        for (StartParts& start : searches_->starts(*setting, rest, query, max_starts_at_once)) {
            all.push_back(std::move(start));
        }
    }
    return all;
}

std::optional<Evaluation> Oracle::evaluate(const Value& values, const Query& query) {
    SettingSearch& setting = *searches_->setting_of(values);
    const StartParts parts = std::move(setting.starts({&values, 1}, query)[0]);
    if (!parts) return std::nullopt;
    return setting.evaluate(values, *parts, query);
}

Evaluation Oracle::evaluate_sum(const Value& values, std::span<const Value> parts,
                                const Query& query) {
    searches_->context.meter.add(WorkMeter::unit);
    return searches_->setting_of(values)->evaluate(values, parts, query);
}

std::vector<Oracle::Row> Oracle::evaluate_all(std::span<const Value> values, const Query& query,
                                              Work total_work, std::size_t max_too_large) {
    const Work begin = work();
    Work before = begin;
    std::vector<Row> rows;
    std::size_t too_large = 0;
    /// False if that is the last row.
    const auto add = [&](Row::Status status, Evaluation evaluation = {}) {
        rows.push_back({status, std::move(evaluation), work() - before});
        before = work();
        if (status == Row::Status::too_large && ++too_large >= max_too_large) return false;
        return before - begin < total_work;
    };
    while (rows.size() < values.size()) {
        const std::span<const Value> rest = values.subspan(rows.size());
        SettingSearch& setting = *searches_->setting_of(rest[0]);
        std::vector<StartParts> starts;
        try {
            const std::size_t batch = std::min(64 + rows.size(), max_starts_at_once);
            starts = searches_->starts(setting, rest, query, batch);
        } catch (const TooLarge&) {
            if (!add(Row::Status::too_large)) return rows;
        }
        setting.expect(starts, query.first);
        for (std::size_t i = 0; i < starts.size(); ++i) {
            bool goes_on = false;
            try {
                goes_on = starts[i] ? add(Row::Status::solved,
                                          setting.evaluate(rest[i], *starts[i], query))
                                    : add(Row::Status::invalid);
            } catch (const TooLarge&) {
                goes_on = add(Row::Status::too_large);
            }
            if (!goes_on) return rows;
        }
    }
    return rows;
}

std::vector<Value> Oracle::winning_options(const Value& values, const Value& position,
                                           const Query& query, std::size_t max_count) {
    SettingSearch& setting = *searches_->setting_of(values);
    std::vector<PositionId> found;
    try {
        if (setting.evaluate(values, {&position, 1}, query).outcome != Outcome::win) return {};
        CountedSearch& search = setting.latest();
        searches_->context.meter.allow(query.max_work);
        search.graph().limit_moves(query.max_work);
        std::vector<PositionId> options = plain_options(search.graph(), position, query.first);
        searches_->context.meter.add(std::ssize(options) * WorkMeter::unit / 8);
        options.resize(std::min(options.size(), max_options_tried));
        for (std::size_t i = 0; i < options.size() && found.size() < max_count; ++i) {
            const std::optional<Evaluation> after = search.known(options[i], opponent(query.first));
            if (after && after->outcome == Outcome::loss) found.push_back(options[i]);
        }
        return found.empty() ? std::vector<Value>() : search.graph().positions(found);
    } catch (const TooLarge&) {
    } catch (const TooManyMoves&) {
    }
    return {};
}

void Oracle::for_each_solved(
    const Value& values,
    const std::function<bool(const Value&, Player, const Evaluation&)>& visit) {
    const std::vector<std::shared_ptr<CountedSearch>> searches =
        searches_->setting_of(values)->searches();
    for (auto search = searches.begin(); search != searches.end(); ++search) {
        const auto visit_if_new = [&](const Value& position, Player mover,
                                      const Evaluation& found) {
            const auto knows_it = [&](const auto& earlier) {
                return earlier->knows(position, mover);
            };
            return std::any_of(searches.begin(), search, knows_it) || visit(position, mover, found);
        };
        if (!(*search)->for_each_solved(visit_if_new)) return;
    }
}

Work Oracle::work() const { return searches_->context.meter.work(); }

}  // namespace grundy::app
