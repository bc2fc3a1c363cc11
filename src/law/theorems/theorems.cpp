// PLACEHOLDER
#include "law/theorems/theorems.hpp"
namespace grundy::app::theorems {
std::optional<Law> by_items(const LawQuestion&, const FindSummandLaw&) { return {}; }
std::optional<Law> by_arguments(const LawQuestion&, const FindSummandLaw&) { return {}; }
Decision decide_for_any_length(const LawQuestion&, const Claim&) { return {}; }
std::optional<Law> find(const LawQuestion&) { return {}; }
std::optional<Law> by_steps(const LawQuestion&) { return {}; }
std::shared_ptr<const Strategy> restore_strategy(const TermReader&, const Value&) { return {}; }
}
