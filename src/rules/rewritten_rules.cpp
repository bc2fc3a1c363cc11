#include "rules/rewritten_rules.hpp"

#include <cmath>

#include "rules/python_game.hpp"
#include "term/guarded.hpp"

namespace grundy::app {

RulesFile rules_from_source(Worker& worker, const RulesFile& original, const std::string& source) {
    return {worker,
            worker.call("lower.beside_rules:written_rules", {original.path, source}).text()};
}

std::int64_t RoundedRoot::operator()(std::int64_t number) const {
    const auto real = static_cast<double>(number);
    const double root = exponent ? std::pow(real, *exponent) : std::sqrt(real);
    if (rounding == Rounding::nearest) return std::llrint(root);  // ties go to even, as in Python
    return static_cast<std::int64_t>(rounding == Rounding::up ? std::ceil(root) : root);
}

RulesWithoutRoots without_roots(const Game& game, const std::string& heap) {
    if (game.file().cpp) throw Unsupported("the rules are C++");
    const Value reply =
        game.worker().call("lower.beside_rules:rules_without_roots", {python_handle(game), heap});
    if (reply.kind() == Value::Kind::string) throw Unsupported(reply.text());
    if (reply.at(0).is_none()) return {game.file(), {}};
    RulesWithoutRoots found{{game.worker(), reply.at(0).text()}, {}};
    for (const Value& row : reply.at(1).items()) {
        RoundedRoot& root = found.roots[row.at(0).text()];
        if (row.at(1).text() == "round") root.rounding = RoundedRoot::Rounding::nearest;
        if (row.at(1).text() == "ceil") root.rounding = RoundedRoot::Rounding::up;
        if (!row.at(2).is_none()) root.exponent = row.at(2).real();
    }
    return found;
}

}  // namespace grundy::app
