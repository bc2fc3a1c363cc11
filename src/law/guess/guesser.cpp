// PLACEHOLDER
#include "law/guess/guesser.hpp"
namespace grundy::app::guess {
Guesser::Guesser(LawQuestion question) : question_(std::move(question)) {}
Guesser Guesser::of_outcomes() const { return *this; }
std::vector<ClaimKind> Guesser::kinds() { if (question_.outcome_only || !question_.rules().adds_by_xor(question_.settings().misere)) return {ClaimKind::wins}; return {ClaimKind::grundy, ClaimKind::wins}; }
std::optional<Claim> Guesser::claim(ClaimKind, bool) { return {}; }
void Guesser::for_each_whole_claim(ClaimKind, const std::function<bool(const Claim&, const std::vector<Span>&)>&) {}
void Guesser::search_farthest() {}
const std::vector<SearchedPoint>& Guesser::searched() const { static const std::vector<SearchedPoint> none; return none; }
bool Guesser::is_complete() const { return false; }
}
