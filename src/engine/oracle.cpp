// PLACEHOLDER
#include "engine/oracle.hpp"
namespace grundy::app {
class Oracle::Searches {
public:
    Worker& worker;
    RulesFile file;
    Settings settings;
};
Oracle::Oracle(Worker& worker, RulesFile file, Settings settings, Source, std::function<void()>)
    : searches_(new Searches{worker, std::move(file), std::move(settings)}) {}
Oracle::~Oracle() = default;
std::shared_ptr<Game> Oracle::game(const Value& values) {
    return Game::open(searches_->worker, searches_->file, values, searches_->settings.misere);
}
std::optional<Evaluation> Oracle::evaluate(const Value&, const Query&) { throw TooLarge(); }
Evaluation Oracle::evaluate_sum(const Value&, std::span<const Value>, const Query&) {
    throw TooLarge();
}
std::vector<Oracle::Row> Oracle::evaluate_all(std::span<const Value>, const Query&, Work,
                                              std::size_t) {
    return {};
}
void Oracle::for_each_solved(const Value&,
                             const std::function<bool(const Value&, Player, const Evaluation&)>&) {}
Work Oracle::work() const { return 0; }
}  // namespace grundy::app
