#include "engine/bounded_search.hpp"

#include "rules/cpp/cpp_game.hpp"

namespace grundy::app {
namespace {

constexpr std::size_t max_kept_settings = 500;
constexpr std::int64_t max_kept_moves = 20'000'000;
constexpr std::int64_t work_of_opening = 1000;
constexpr std::size_t max_words_of_a_position = 1 << 20;

}  // namespace

BoundedSearch::BoundedSearch(Worker& worker, RulesFile file, Settings settings)
    : worker_(worker), file_(std::move(file)), settings_(std::move(settings)) {}

BoundedSearch::Setting& BoundedSearch::setting_of(const Value& values) {
    const Value parameters = file_.parameters_among(values);
    if (const auto found = kept_.find(parameters); found != kept_.end()) return found->second;
    if (kept_.size() >= max_kept_settings || work_ > kept_since_ + max_kept_moves) {
        kept_.clear();
        kept_since_ = work_;
    }
    std::unique_ptr<Game> opened = Game::open(worker_, file_, parameters, settings_.misere);
    dynamic_cast<CppGame&>(*opened).loaded().limit_output(max_words_of_a_position);
    work_ += work_of_opening;
    Setting& setting = kept_[parameters];
    setting.game = std::move(opened);
    return setting;
}

std::optional<Evaluation> BoundedSearch::evaluate(const Value& values, std::int64_t max_moves) {
    Setting& setting = setting_of(values);
    auto& played = dynamic_cast<CppGame&>(*setting.game);
    if (!setting.engines) setting.engines.emplace(GameSum({&played}, settings_, false));
    const std::int64_t before = played.moves();
    played.allow_moves(max_moves);
    try {
        Evaluation found =
            setting.engines->evaluate({{{0, played.start(values)[0]}}, settings_.first});
        work_ += played.moves() - before;
        return found;
    } catch (const LimitReached& reached) {
        if (reached.limit() != Limit::positions) throw;
        worker_.budget().check();
    }
    work_ += max_moves;
    setting.engines.reset();
    return std::nullopt;
}

}  // namespace grundy::app
