// PLACEHOLDER
#include "law/smt/smt.hpp"
namespace grundy::app::smt {
Law prove(const LawQuestion&, const Conjecture& c) { return {c.claim, false, ""}; }
std::shared_ptr<const Strategy> restore_strategy(const TermReader&, const Value&) { return {}; }
}
