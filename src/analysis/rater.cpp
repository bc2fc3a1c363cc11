#include "analysis/rater.hpp"

#include <algorithm>

#include "analysis/answer_check.hpp"
#include "analysis/graph_evaluator.hpp"
#include "analysis/impatience.hpp"
#include "os/errors.hpp"

namespace grundy::app {
namespace {

constexpr std::chrono::milliseconds brief_patience(4);
constexpr std::chrono::milliseconds long_patience(200);

bool is_heap_code(const Game* game) { return game->file().heap_code; }

bool keeps_state(const Game* game) { return game->file().keeps_state; }

}  // namespace

Rater::Rater(Match match) : match_(std::move(match)) {}

Rating Rater::rate(const Situation& situation) {
    while (true) {
        try {
            if (!evaluator_) {
                advance(expected_ ? *expected_ : anchor_ ? *anchor_ : situation);
                if (anchor_) rate_with_patience(*anchor_);
            }
            Rating rating = rate_with_patience(situation);
            if (evaluator_->positions() >= next_check_) check(situation);
            return rating;
        } catch (const NativeGaveUp& reason) {
            why_not_native_ = reason.what();
        } catch (const OutOfPatience&) {
        }
        evaluator_.reset();
    }
}

void Rater::check(const Situation& situation) {
    try {
        check_answers(match_, situation,
                      {std::bind_front(&Evaluator::known, evaluator_.get()), evaluator_->engine(),
                       evaluator_->knows_unreachable(), std::to_string(static_cast<int>(next_))});
    } catch (const InconsistentAnswers& fault) {
        if (next_check_ > 0 || evaluator_->engine() == Engine::python) throw;
        match_.settings.report_fault(fault.what() + std::string(", and is not used"));
        throw NativeGaveUp("an answer did not follow from the moves");
    }
    next_check_ = 4 * evaluator_->positions() + 1000;
}

Rating Rater::rate_with_patience(const Situation& situation) {
    if (!patience_) return evaluator_->rate(situation);
    const Impatience impatience(match_.worker(), patience_);
    return evaluator_->rate(situation);
}

std::optional<Play> Rater::best_play(const Situation& situation) {
    try {
        return evaluator_->best_play(situation);
    } catch (const NativeGaveUp&) {
        return std::nullopt;
    }
}

void Rater::advance(const Situation& first) {
    patience_.reset();
    next_check_ = 0;
    while (!evaluator_) {
        if (next_ == Stage::exhausted) throw Unknown("--engine native: " + why_not_native_);
        const Stage stage = next_;
        next_ = static_cast<Stage>(static_cast<int>(stage) + 1);
        const bool in_python = stage == Stage::python_briefly || stage == Stage::python_patiently ||
                               stage == Stage::python;
        if (match_.settings.engine == (in_python ? Engine::native : Engine::python)) continue;
        evaluator_ = make(stage, first);
    }
}

std::unique_ptr<Evaluator> Rater::make(Stage stage, const Situation& first) {
    const Compiling compiling = stage < Stage::dense ? Compiling::cached_only : Compiling::allowed;
    switch (stage) {
        case Stage::board: return board_evaluator(match_, first);
        case Stage::heap_code:
            if (match_.settings.checkpoint.empty() &&
                std::ranges::none_of(match_.games, is_heap_code)) {
                return nullptr;
            }
            [[fallthrough]];
        case Stage::heap:
            return std::exchange(heap_tried_, true) ? nullptr : heap_evaluator(match_, first);
        case Stage::python_briefly: return make_python(brief_patience);
        case Stage::python_patiently: return make_python(long_patience);
        case Stage::dense_cached:
        case Stage::dense: {
            if (std::exchange(dense_tried_, true)) return nullptr;
            auto dense = dense_evaluator(match_, first, compiling);
            dense_tried_ = dense != nullptr;
            return dense;
        }
        case Stage::native_cached:
            // A graph in the cache must not keep an array, which is much quicker, from being made.
            if (!dense_tried_) return nullptr;
            [[fallthrough]];
        case Stage::native: return make_native(first, compiling);
        default:
            if (!why_not_native_.empty()) {
                match_.settings.note("running in CPython, which is slower: " + why_not_native_);
            }
            return make_python(std::nullopt);
    }
}

std::unique_ptr<Evaluator> Rater::make_python(std::optional<Budget::Clock::duration> patience) {
    if (patience && match_.settings.engine == Engine::automatic) {
        // Losing patience interrupts the rules, which might leave a table of theirs half filled.
        if (std::ranges::any_of(match_.games, keeps_state)) return nullptr;
        patience_ = patience;
    }
    return graph_evaluator(match_, python_match_graph(match_));
}

std::unique_ptr<Evaluator> Rater::make_native(const Situation& first, Compiling compiling) {
    if (std::exchange(native_tried_, true)) return nullptr;
    auto graph = native_match_graph(match_, first, compiling);
    native_tried_ = graph != nullptr;
    return graph ? graph_evaluator(match_, std::move(graph)) : nullptr;
}

}  // namespace grundy::app
