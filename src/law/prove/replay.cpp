#include "law/prove/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "rules/python_game.hpp"
#include "rules/time_slice.hpp"

namespace grundy::app::prove {
namespace {

constexpr Work work_per_point = 25;
constexpr double slowest_work_per_second = 400'000;
constexpr int max_skipped_points = 3;
constexpr std::size_t max_points_at_once = 256;

bool has(const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

bool takes_mover(const RulesFile& rules, const Claim& claim) {
    return has(claim.arguments, "mover") && !has(rules.position_names, "mover") &&
           !has(rules.start_names, "mover") && !rules.is_parameter("mover");
}

/// What a claim should return, from its code.
Value as_returned(ClaimKind kind, const Integer& code) {
    if (kind == ClaimKind::wins) return code != 0;
    if (kind == ClaimKind::outcome) return to_string(static_cast<Outcome>(code.clamped()));
    return code.value();
}

/// What a claim of one kind should return, given the code of a law of another.
std::optional<Integer> recoded(ClaimKind kind, ClaimKind known, const Integer& code) {
    if (kind == known) return code;
    if (kind == ClaimKind::grundy || kind == ClaimKind::score || known == ClaimKind::score) {
        return std::nullopt;
    }
    Evaluation evaluation;
    evaluation.outcome = code != 0 ? Outcome::win : Outcome::loss;
    if (known == ClaimKind::outcome) evaluation.outcome = static_cast<Outcome>(code.clamped());
    return coded_value(kind, evaluation);
}

/// Rules that are asked about a huge position may set out to build a list of all its moves.
bool can_list_first_moves(const LawQuestion& question, const Value& point, Work work) {
    const std::shared_ptr<Game> game = question.reference().game(point);
    if (!game->valid(point)) return true;
    const double seconds = std::min(static_cast<double>(work) / slowest_work_per_second, 1.0);
    const auto parts = python::start_within(game->worker(), python_handle(*game), point, seconds);
    const auto is_short = [&](const Value& part) {
        return game->result(part) != Result::none ||
               python::visit_moves_within(game->worker(), python_handle(*game), part,
                                          question.first, seconds,
                                          [&](Move&& /*move*/) { return --work > 0; });
    };
    return parts && std::ranges::all_of(*parts, is_short);
}

Points only(Value point) { co_yield std::move(point); }

}  // namespace

bool is_about_positions(const LawQuestion& question, const Claim& claim) {
    const RulesFile& rules = question.rules();
    const auto is_of_position_only = [&](const std::string& name) {
        return has(rules.position_names, name) && !has(rules.start_names, name) &&
               !rules.is_parameter(name);
    };
    return question.uses_start() && std::ranges::any_of(claim.arguments, is_of_position_only);
}

Replay::Replay(const LawQuestion& question, Claim claim)
    : question_(question.about(question.rules())),
      claim_(std::move(claim)),
      movers_{question.first},
      all_{points_by_size(question)} {
    if (takes_mover(question.rules(), claim_)) movers_ = {Player::left, Player::right};
}

std::shared_ptr<Game> Replay::example_game() const {
    return example_ ? question_.reference().game(*example_) : nullptr;
}

std::optional<Mismatch> Replay::smallest_first(Work work) {
    work_left_ = work;
    return scan(all_, work, max_skipped_points);
}

Value Replay::point_near(const Value& suspect) const {
    Value point = example_.value();
    for (const Span& span : question_.spans) {
        if (const Value* const value = suspect.find(span.name)) point.set(span.name, *value);
    }
    return point;
}

std::optional<Mismatch> Replay::around(const Value& suspect, Work work) {
    if (!example_) return std::nullopt;
    const auto is_far = [&](const Value& value) {
        return value.is_integer() && abs(Integer::of(value)) > work;
    };
    // Only a game of very long strides can be searched there.
    if (std::ranges::any_of(suspect.items(), is_far)) work /= 20;
    std::optional<Mismatch> best;
    // The work ends it, unless the rules are slow between two moves.
    std::optional<Budget::Clock::duration> slice =
        std::chrono::seconds(4 * (1 + work / static_cast<Work>(slowest_work_per_second)));
    try {
        const TimeSlice limit(question_.worker(), slice);
        lower_from(point_near(suspect), work, best);
    } catch (const TooLarge&) {
        // The lowest so far will do.
    } catch (const TimeSliceEnded&) {
        question_ = question_.about(question_.rules());  // its search was cut short
    }
    return best;
}

void Replay::lower_from(const Value& point, Work work, std::optional<Mismatch>& best) {
    work_left_ = work;
    if (question_.admits(point)) {
        if (!can_list_first_moves(question_, point, work)) return;
        Listing one{only(point)};
        best = scan(one, work, 1);
        if (one.skipped > 0) return;
        if (best) work_left_ = std::min(work_left_, work / 6);
    }
    for (int round = 0; round < 2; ++round) {
        for (auto span = question_.spans.rbegin(); span != question_.spans.rend(); ++span) {
            if (!span->is_integer()) continue;
            const Value& from = best ? best->point : point;
            const Integer end = Integer::of(from.at(span->name)) + (best ? 0 : 4);
            if (auto lower = scan_line(from, *span, end)) best = std::move(lower);
        }
    }
}

std::optional<Mismatch> Replay::along_lines(Work work) {
    if (!example_ || question_.spans.size() + question_.fixed.keys().size() < 2)
        return std::nullopt;
    std::vector<Span> spans = question_.spans;
    std::erase_if(spans, [&](const Span& span) {
        return !span.is_integer() || question_.rules().is_parameter(span.name);
    });
    for (const Span& span : spans) {
        work_left_ = work / std::ssize(spans);
        try {
            const Integer end = Integer::of(example_->at(span.name)) + work;
            if (auto found = scan_line(*example_, span, end)) return found;
        } catch (const TooLarge&) {
            continue;
        }
    }
    return std::nullopt;
}

std::optional<Mismatch> Replay::against(const Claim& law, const Value& suspect) {
    const Value point = point_near(suspect);
    if (!question_.admits(point)) return std::nullopt;
    const std::shared_ptr<Game> game = question_.reference().game(point);
    if (!game->valid(point)) return std::nullopt;
    Case values;
    for (const Span& span : question_.spans) values.push_back(Datum::of(point.at(span.name)));
    const std::optional<Integer> known = ClaimFunction(law, question_)(values);
    const auto code = known ? recoded(claim_.kind, law.kind, *known) : std::nullopt;
    if (!code) return std::nullopt;
    const python::ClaimSubject subject{point, {}, question_.first, as_returned(claim_.kind, *code)};
    const auto difference = python::first_difference(*game, to_string(claim_.kind), {&subject, 1});
    if (!difference) return std::nullopt;
    return Mismatch{point, difference->claimed, subject.actual};
}

std::optional<Mismatch> Replay::scan_line(const Value& point, const Span& span,
                                          const Integer& end) {
    Listing line{points_along(question_, point, span, end)};
    std::optional<Mismatch> found = scan(line, work_left_, 1);
    if (!found && (!line.is_over() || line.skipped > 0)) throw TooLarge();
    return found;
}

std::optional<Mismatch> Replay::scan(Listing& listing, Work limit, int max_skipped) {
    const RulesFile& rules = question_.rules();
    const int give_up = listing.skipped + max_skipped;
    std::vector<Value>& pending = listing.pending;
    bool one_at_a_time = question_.start_sets_state() || is_about_positions(question_, claim_);
    for (std::size_t batch = 1; work_left_ > 0 && listing.skipped < give_up && !listing.is_over();
         batch = one_at_a_time ? 1 : std::min(2 * batch, max_points_at_once)) {
        question_.check_deadline();
        std::size_t count = 0;
        while (count < batch &&
               (count < pending.size() || (work_left_ > 0 && !listing.has_ended))) {
            if (count < pending.size()) {
                if (rules.parameters_among(pending[count]) != rules.parameters_among(pending[0]))
                    break;
                ++count;
                continue;
            }
            std::optional<Value> next = listing.points.next();
            listing.has_ended = !next;
            work_left_ -= work_per_point;
            if (next && !next->is_none()) pending.push_back(std::move(*next));
        }
        try {
            if (auto mismatch = compare(listing, count, limit)) return mismatch;
        } catch (const BadInput&) {
            // A mismatch may come before the point that fails.
            if (count == 1) throw;
            one_at_a_time = true;
        }
    }
    return std::nullopt;
}

std::optional<Mismatch> Replay::compare(Listing& listing, std::size_t count, Work limit) {
    if (count == 0) return std::nullopt;
    Oracle& reference = question_.reference();
    const std::shared_ptr<Game> game = reference.game(listing.pending[0]);
    const Work work_before = reference.work();
    const double seconds_before = game->worker().cpu_seconds();
    const Searched searched = is_about_positions(question_, claim_)
                                  ? search_parts(listing.pending[0], limit)
                                  : search_starts(std::span(listing.pending).first(count), limit);
    const std::span<const python::ClaimSubject> subjects = searched.subjects;
    std::optional<python::ClaimDifference> difference;
    if (!subjects.empty()) {
        difference = python::first_difference(*game, to_string(claim_.kind), subjects);
    }
    // Rules may loop for long between two moves, which a search does not count.
    const double seconds = game->worker().cpu_seconds() - seconds_before;
    work_left_ -= std::max(reference.work() - work_before,
                           static_cast<Work>(seconds * slowest_work_per_second));
    if (difference) {
        const auto& [point, part, mover, actual] = subjects[difference->place];
        return Mismatch{point, difference->claimed, actual,
                        movers_.size() > 1 ? std::optional(mover) : std::nullopt, part};
    }
    for (const Value& point : searched.solved) count_agreeing(point);
    const std::size_t skipped = searched.next_is_too_large ? 1 : 0;
    listing.skipped += static_cast<int>(skipped);
    listing.pending.erase(
        listing.pending.begin(),
        listing.pending.begin() + static_cast<std::ptrdiff_t>(searched.points + skipped));
    return std::nullopt;
}

Replay::Searched Replay::search_starts(std::span<const Value> points, Work limit) {
    Oracle& reference = question_.reference();
    Searched searched;
    const Work total = std::max<Work>(work_left_, 0) + work_per_point * std::ssize(points);
    for (const Oracle::Row& row :
         reference.evaluate_all(points, {movers_[0], false, limit}, total)) {
        const Value& point = points[searched.points];
        if (row.status != Oracle::Row::Status::invalid) {
            if (!example_) example_ = point;
            searched.next_is_too_large = row.status == Oracle::Row::Status::too_large;
            if (searched.next_is_too_large) break;
            searched.subjects.push_back({point, {}, movers_[0], true_value(row.evaluation, point)});
            try {
                for (const Player mover : std::span(movers_).subspan(1)) {
                    const Evaluation other =
                        reference.evaluate(point, {mover, false, limit}).value();
                    searched.subjects.push_back({point, {}, mover, true_value(other, point)});
                }
            } catch (const TooLarge&) {
                searched.next_is_too_large = true;
                break;
            }
            searched.solved.push_back(point);
        }
        ++searched.points;
    }
    return searched;
}

Replay::Searched Replay::search_parts(const Value& point, Work limit) {
    Oracle& reference = question_.reference();
    const std::shared_ptr<Game> game = reference.game(point);
    Searched searched;
    if (game->valid(point)) {
        if (!example_) example_ = point;
        const std::vector<Value> parts = game->start(point);
        try {
            for (const Player mover : movers_) {
                for (const Value& part : parts) {
                    const Evaluation found =
                        reference.evaluate_sum(point, {&part, 1}, {mover, false, limit});
                    searched.subjects.push_back({point, part, mover, true_value(found, point)});
                }
            }
        } catch (const TooLarge&) {
            searched.next_is_too_large = true;
            return searched;
        }
        searched.solved.push_back(point);
    }
    searched.points = 1;
    return searched;
}

Value Replay::true_value(const Evaluation& evaluation, const Value& point) const {
    if (const auto code = coded_value(claim_.kind, evaluation))
        return as_returned(claim_.kind, *code);
    throw BadInput(fmt::format(
        "{}: play can repeat a position from {}, so there are no Grundy values; use claim_outcome",
        question_.rules().path, describe_values(point)));
}

void Replay::count_agreeing(const Value& point) {
    ++compared_;
    for (const Span& span : question_.spans) {
        if (!span.is_integer()) continue;
        const Integer value = Integer::of(point.at(span.name));
        Integer& largest = largest_.try_emplace(span.name, value).first.value();
        largest = std::max(largest, value);
    }
}

}  // namespace grundy::app::prove
