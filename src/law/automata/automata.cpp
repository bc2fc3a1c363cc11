// PLACEHOLDER
#include "law/automata/automata.hpp"
namespace grundy::app::automata {
std::optional<Law> find(const LawQuestion&) { return {}; }
std::optional<Law> guess(const LawQuestion&) { return {}; }
Law prove(const LawQuestion&, const Conjecture& c) { return {c.claim, false, ""}; }
Decision decide(const LawQuestion&, const Claim&, const std::optional<Claim>&) { return {}; }
std::shared_ptr<const Strategy> restore_strategy(const TermReader&, const Value&) { return {}; }
}  // namespace grundy::app::automata
