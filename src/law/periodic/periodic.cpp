// PLACEHOLDER
#include "law/periodic/periodic.hpp"
namespace grundy::app::periodic {
std::optional<Law> find(const LawQuestion&) { return {}; }
Decision decide(const LawQuestion&, const Claim&) { return {}; }
std::shared_ptr<const Strategy> restore_strategy(const TermReader&, const Value&) { return {}; }
}
