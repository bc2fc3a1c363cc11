#include "rules/claims_client.hpp"

#include "rules/python_game.hpp"

namespace grundy::app::python {

std::vector<StatedClaim> stated_claims(Worker& worker, const RulesFile& file, bool misere) {
    const Value reply = worker.call("lower.user_claims:stated", {file.name, misere});
    std::vector<StatedClaim> claims;
    claims.reserve(reply.items().size());
    for (const Value& row : reply.items()) claims.push_back({row.at(0).text(), row.at(1).texts()});
    return claims;
}

RulesFile rules_without_draws(Worker& worker, const RulesFile& file) {
    return {worker, worker.call("lower.user_claims:without_draws", {file.name}).text()};
}

std::optional<ClaimDifference> first_difference(const Game& game, std::string_view kind,
                                                std::span<const ClaimSubject> subjects) {
    Value rows = Value::list();
    for (const auto& [point, part, mover, actual] : subjects) {
        rows.push_back(Value::tuple({point, part, to_string(mover), actual}));
    }
    const Value reply = game.worker().call("lower.user_claims:first_difference",
                                           {python_handle(game), kind, std::move(rows)});
    if (reply.is_none()) return std::nullopt;
    return ClaimDifference{static_cast<std::size_t>(reply.at(0).integer()), reply.at(1)};
}

bool means_its_text(const Game& game, const std::vector<std::string>& functions) {
    return game.worker()
        .call("lower.user_claims:means_its_text", {python_handle(game), functions})
        .boolean();
}

bool is_pasted(const Game& game, const std::string& source, const std::string& function) {
    return game.worker()
        .call("lower.user_claims:is_pasted", {python_handle(game), source, function})
        .boolean();
}

}  // namespace grundy::app::python
