#include "law/structure/sampler.hpp"

#include "base/errors.hpp"

namespace grundy::app::structure {
namespace {

constexpr std::array<std::int64_t, 24> tried_lengths{
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 20, 22, 25, 28, 33, 40};
constexpr std::array<std::int64_t, 10> tried_reaches{2, 3, 4, 6, 9, 14, 24, 50, 130, 1100};

struct LevelLimits {
    Work work;
    int refills;  ///< of the work, while the rows are few
    std::size_t rows;
    std::size_t lengths;  ///< counted from the first that is valid
    std::size_t reaches;
};
constexpr std::array<LevelLimits, 3> level_limits{
    {{160'000, 3, 1400, 10, 7}, {350'000, 1, 1400, 16, 9}, {800'000, 0, 1400, 24, 10}}};

constexpr std::size_t few_rows = 450;
constexpr std::size_t max_listed_points = 130;
constexpr Work shares_of_a_level = 70;  // a size is cheap if a point takes at most one
constexpr Work probe_work = 300;
constexpr Work waived_for_opening = 960;
constexpr int max_turns = 40;
constexpr double seconds_of_a_unit = 1.5e-6, slowest_usual = 4;

}  // namespace

Sampler::Sampler(const LawQuestion& question)
    : guess::Sampler(question),
      maker_(question),
      cells_(tried_lengths.size(), std::vector<Cell>(tried_reaches.size())),
      by_style_(question.spans.size()) {}

std::vector<SearchedPoint> Sampler::sample(guess::Level level) {
    const LevelLimits& limits = level_limits.at(static_cast<std::size_t>(level));
    rows_.clear();
    work_left_ = limits.work;
    if (level == guess::Level::fit) {
        learn_form();
        search_empty();
        if (uses_sample_ && question().rules().defines("valid")) search_smallest();
    }
    for (int refill = 0; refill <= limits.refills && rows_.size() < few_rows; ++refill) {
        work_left_ = limits.work;
        for (int turn = 0, idle = 0; turn < max_turns && idle < 3; ++turn) {
            idle = search_sizes(level) ? 0 : idle + 1;
            if (rows_.size() >= limits.rows) break;
        }
    }
    work_left_ = std::max(work_left_, limits.work / 5);
    if (!uses_sample_) search_rare();

    std::vector<Case> points;
    std::unordered_map<Case, Evaluation, CaseHash> values;
    for (SearchedPoint& row : rows_) {
        points.push_back(row.point);
        values.emplace(std::move(row.point), std::move(row.evaluation));
    }
    sort_by_size(points);
    std::vector<SearchedPoint> rows;
    rows.reserve(points.size());
    for (const Case& point : points) rows.push_back({point, values.at(point)});
    return rows;
}

void Sampler::learn_form() {
    const LawQuestion& asked = question();
    if (asked.rules().defines("sample") && !asked.rules().cpp) {
        const Value example =
            python::sampled_values(asked.worker(), asked.rules(), asked.fixed, 0, {3}).at(0);
        uses_sample_ = std::ranges::any_of(asked.spans, [&](const Span& span) {
            return !span.is_integer() && example.find(span.name) != nullptr;
        });
        if (uses_sample_) return;
    }
    const auto has_free_width = [](const Span& span) {
        return span.depth == 2 && span.lengths.size() < 2;
    };
    if (std::ranges::any_of(asked.spans, has_free_width)) {
        // Rules for a grid take rows of any width, and those for tuples only some.
        std::vector<std::int64_t> widths;
        for (const std::int64_t width : {1, 2, 3, 4}) {
            if (rules_accept({width, true})) widths.push_back(width);
        }
        if (!widths.empty() && widths.size() < 4) maker_.form.width = widths[0];
    }
    if (std::ranges::count_if(asked.spans, std::not_fn(&Span::is_integer)) > 1) {
        maker_.form.equal_lengths = !rules_accept(maker_.form);
    }
    const auto has_free_rows = [](const Span& span) {
        return span.depth + (span.letters.empty() ? 0 : 1) == 2 && span.lengths.size() < 2;
    };
    if (maker_.form.width == 0 && std::ranges::any_of(asked.spans, has_free_rows)) {
        maker_.form.is_ragged = rules_accept({0, maker_.form.equal_lengths, true});
    }
}

bool Sampler::rules_accept(const Form& form) {
    PointMaker trial = maker_;
    trial.form = form;
    const std::vector<Style> styles(question().spans.size(), Style::plain);
    try {
        for (int i = 0; i < (form.equal_lengths && !form.is_ragged ? 6 : 24); ++i) {
            const std::optional<Case> point =
                trial.make({1 + i % 3 + (form.is_ragged ? 2 : 0), 3}, styles, choose_);
            if (!point) continue;
            const Value values = question().values_at(*point);
            question().oracle().evaluate_all({&values, 1}, {question().first, false, probe_work},
                                             probe_work);
        }
        return true;
    } catch (const BadInput&) {
        return false;
    }
}

void Sampler::search_empty() {
    const std::vector<Span>& spans = question().spans;
    if (uses_sample_ || std::ranges::count_if(spans, std::not_fn(&Span::is_integer)) > 1) return;
    const Span& list = *std::ranges::find_if_not(spans, &Span::is_integer);
    if (!list.is_list() && list.depth > 0) return;
    const Value given = Value::dict().set(list.name, list.is_list() ? Value::tuple({}) : Value(""));
    const std::vector<Style> styles(spans.size(), Style::plain);
    try {
        std::vector<Candidate> batch;
        for (int i = 0; i < 12; ++i) {
            if (auto point = maker_.make({4, 4}, styles, choose_, given)) batch.push_back({*point});
        }
        Cell cell;
        search(std::move(batch), cell);
    } catch (const BadInput&) {
        // Rules need not allow for an empty list.
    }
}

void Sampler::search_smallest() {
    const auto is_typed = [](const Span& span) { return span.low || !span.letters.empty(); };
    if (!std::ranges::all_of(question().spans, is_typed)) return;
    try {
        for (const Size size : {Size{1, 2}, Size{2, 2}, Size{3, 3}}) {
            std::vector<Candidate> batch;
            for (Case& point : maker_.all(size, max_listed_points).value_or(std::vector<Case>())) {
                batch.push_back({std::move(point)});
            }
            Cell cell;
            search(std::move(batch), cell);
        }
    } catch (const BadInput&) {
        // `valid` relies on what `sample` promises.
    }
}

bool Sampler::search_sizes(guess::Level level) {
    const LevelLimits& limits = level_limits.at(static_cast<std::size_t>(level));
    const std::size_t before = rows_.size();
    const auto is_valid = [](const Cell& cell) { return cell.tally.valid > 0; };
    const auto shortest = [&] {
        const auto found = std::ranges::find_if(cells_, [&](const std::vector<Cell>& row) {
            return std::ranges::any_of(row, is_valid);
        });
        return static_cast<std::size_t>(found - cells_.begin());
    };
    for (std::size_t diagonal = 0; diagonal < cells_.size() + limits.reaches; ++diagonal) {
        for (std::size_t reach = 0; reach < limits.reaches && reach <= diagonal; ++reach) {
            const std::size_t length = diagonal - reach;
            if (length >= std::min(cells_.size(), shortest() + limits.lengths)) continue;
            Cell& cell = cells_[length][reach];
            if (work_left_ <= 0 || !is_open(length, reach)) continue;
            if (cell.first_level < 0) cell.first_level = static_cast<int>(level);
            const bool is_new = cell.first_level == static_cast<int>(level);
            search_cell(cell, {tried_lengths[length], tried_reaches[reach]}, is_new ? 5 : 2);
        }
    }
    // What has been solved meanwhile may have made a size cheaper.
    for (std::vector<Cell>& row : cells_) {
        for (Cell& cell : row) cell.recent_work *= 0.8;
    }
    return rows_.size() > before;
}

bool Sampler::is_open(std::size_t length, std::size_t reach) const {
    const double share = static_cast<double>(work_left_) / shares_of_a_level;
    const auto is_cheap = [&](const Cell& cell) {
        return cell.first_level >= 0 && cell.recent_work <= share;
    };
    return cells_[length][reach].recent_work <= 2 * share &&
           (length == 0 || is_cheap(cells_[length - 1][reach])) &&
           (reach == 0 || is_cheap(cells_[length][reach - 1]));
}

void Sampler::search_cell(Cell& cell, Size size, std::int64_t count) {
    const Tally& tally = cell.tally;
    if (cell.is_used_up || (tally.valid == 0 && tally.tried > 100)) return;
    question().check_deadline();
    const std::int64_t tries_for_one =
        std::min<std::int64_t>((tally.tried + 1) / (tally.valid + 1), 8);
    search(candidates(cell, size, count * std::max<std::int64_t>(tries_for_one, 1)), cell);
}

std::vector<Sampler::Candidate> Sampler::candidates(Cell& cell, Size size, std::int64_t count) {
    std::vector<Candidate> batch;
    const bool is_tiny = std::pow(size.reach, size.length) <= max_listed_points;
    if (is_tiny && !uses_sample_ && cell.tally.tried == 0) {
        for (Case& point : maker_.all(size, max_listed_points).value_or(std::vector<Case>())) {
            batch.push_back({std::move(point)});
        }
    }
    Value::Items given(static_cast<std::size_t>(count), Value::dict());
    if (uses_sample_) {
        given = python::sampled_values(question().worker(), question().rules(), question().fixed,
                                       random_.bits() >> 1,
                                       std::vector<std::int64_t>(given.size(), size.length));
    }
    for (const Value& values : given) {
        std::vector<Style> styles = random_styles();
        auto point = maker_.make(size, styles, choose_, values);
        if (point) batch.push_back({std::move(*point), std::move(styles)});
    }
    const auto is_seen = [&](const Candidate& each) { return seen_.contains(each.point); };
    cell.is_used_up = count >= 5 && cell.tally.tried > 0 && std::ranges::all_of(batch, is_seen);
    return batch;
}

/// The more of a style's points have been valid, the more often it is chosen.
std::vector<Style> Sampler::random_styles() {
    std::vector<Style> styles(by_style_.size(), Style::plain);
    for (std::size_t slot = 0; slot < styles.size(); ++slot) {
        const Span& span = question().spans[slot];
        if (span.is_integer()) continue;
        // Distinct items in rows lie far past the reach, where one position may take minutes. So
        // those styles are kept for rules that need them.
        const Tally& plain = by_style_[slot][0];
        const bool takes_any = 2 * plain.valid >= plain.tried;
        const std::size_t for_rows =
            takes_any ? static_cast<std::size_t>(Style::distinct) : all_styles;
        std::vector<std::int64_t> ends;
        for (std::size_t style = 0; style < (span.depth == 2 ? for_rows : flat_styles); ++style) {
            const Tally& tally = by_style_[slot][style];
            const std::int64_t rate = 100 * (tally.valid + 1) / (tally.tried + 1) + 3;
            ends.push_back((ends.empty() ? 0 : ends.back()) + rate * rate * (style == 0 ? 8 : 1));
        }
        const auto chosen = std::ranges::upper_bound(ends, random_.below(ends.back()));
        styles[slot] = static_cast<Style>(chosen - ends.begin());
    }
    return styles;
}

void Sampler::search_rare() {
    if (question().rules().scoring) return;
    const std::size_t wanted = rows_.size() / 6;
    for (const Outcome outcome : {Outcome::loss, Outcome::draw, Outcome::win}) {
        const auto has_it = [&](const SearchedPoint& row) {
            return row.evaluation.outcome == outcome;
        };
        const auto count = static_cast<std::size_t>(std::ranges::count_if(rows_, has_it));
        if (count == 0 || count > 2 * wanted) continue;
        Cell cell;
        search(reached(outcome, wanted), cell);
        for (int turn = 0; turn < 4 && work_left_ > 0; ++turn) {
            std::vector<Case> rare;
            for (const SearchedPoint& row : rows_) {
                if (has_it(row)) rare.push_back(row.point);
            }
            std::vector<Candidate> batch;
            for (std::size_t i = 0; i < wanted / 2; ++i) {
                auto point = maker_.neighbour(random_.choice(rare), choose_);
                if (point) batch.push_back({std::move(*point)});
            }
            search(std::move(batch), cell);
        }
    }
}

/// Points that searches have solved on their way.
std::vector<Sampler::Candidate> Sampler::reached(Outcome outcome, std::size_t count) {
    const PointReader reader(question());
    std::vector<Candidate> found;
    if (!reader.applies()) return found;
    const int settings = question().symbolic_parameters().empty() ? 1 : 8;
    for (int setting = 0; setting < settings; ++setting) {
        const Case like = random_.choice(rows_).point;
        if (weight(like) <= 1 && settings > 1) continue;
        std::int64_t visits_left = 40'000 / settings;
        question().oracle().for_each_solved(
            question().values_at(like),
            [&](const Value& position, Player, const Evaluation& value) {
                auto point =
                    value.outcome == outcome ? reader.point_of(position, like) : std::nullopt;
                if (point && !seen_.contains(*point)) found.push_back({std::move(*point)});
                return --visits_left > 0;
            });
    }
    std::vector<Candidate> chosen;
    for (std::size_t i = 0; i < 4 * count && chosen.size() < count && !found.empty(); ++i) {
        Candidate each = random_.choice(found);
        const auto is_empty = [](const Datum& value) {
            return value.is_sequence() && value.length() == 0;
        };
        if (std::ranges::none_of(each.point, is_empty) && maker_.admits(each.point)) {
            chosen.push_back(std::move(each));
        }
    }
    return chosen;
}

Work Sampler::hidden_work(double seconds, Work counted) {
    const double explained = slowest_usual * seconds_of_a_unit * static_cast<double>(counted);
    spare_seconds_ = std::min(spare_seconds_ + explained - seconds, 1.0);
    const double excess = std::max(-spare_seconds_, 0.0);
    spare_seconds_ += excess;
    return static_cast<Work>(excess / seconds_of_a_unit);
}

void Sampler::search(std::vector<Candidate> batch, Cell& cell) {
    std::erase_if(batch, [&](const Candidate& each) { return !seen_.insert(each.point).second; });
    if (batch.empty()) return;
    std::vector<Value> values;
    values.reserve(batch.size());
    for (const Candidate& each : batch) values.push_back(question().values_at(each.point));
    // Until there is a row, nothing is too dear: the smallest valid point may be large.
    const bool has_none = rows_.size() + searched().size() < 20;
    const Work max_work = std::max<Work>(work_left_ / (has_none ? 3 : 16), 200);
    const Oracle::Query query{question().first, question().outcome_only, max_work};
    const double seconds_before = question().worker().cpu_seconds();
    const Work work_before = question().oracle().work();
    const std::vector<Oracle::Row> found = question().oracle().evaluate_all(
        values, query, std::max(work_left_ / 2, max_work) + waived_for_opening * std::ssize(batch),
        batch.size() / 16 + 1);

    using Status = Oracle::Row::Status;
    Work work = hidden_work(question().worker().cpu_seconds() - seconds_before,
                            question().oracle().work() - work_before);
    std::int64_t valid = 0;
    for (std::size_t i = 0; i < batch.size(); ++i) {
        if (i >= found.size() || found[i].status == Status::too_large) seen_.erase(batch[i].point);
        if (i >= found.size()) continue;
        const std::int64_t is_valid = found[i].status == Status::invalid ? 0 : 1;
        for (std::size_t slot = 0; slot < batch[i].styles.size(); ++slot) {
            Tally& tally = by_style_[slot][static_cast<std::size_t>(batch[i].styles[slot])];
            tally = {tally.tried + 1, tally.valid + is_valid};
        }
        valid += is_valid;
        // Where a list is a parameter each point opens a game, which says nothing of its size.
        const bool opens = settings_.insert(question().rules().parameters_among(values[i])).second;
        work += std::max<Work>(found[i].work - (opens ? waived_for_opening : 0), 1);
        if (found[i].status != Status::solved) continue;
        rows_.push_back({std::move(batch[i].point), found[i].evaluation});
    }
    work_left_ -= work;
    cell.tally = {cell.tally.tried + std::ssize(found), cell.tally.valid + valid};
    if (valid > 0) cell.recent_work = static_cast<double>(work) / static_cast<double>(valid);
}

}  // namespace grundy::app::structure
