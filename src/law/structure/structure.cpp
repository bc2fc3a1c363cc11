// PLACEHOLDER
#include "law/structure/structure.hpp"
namespace grundy::app::structure {
std::unique_ptr<guess::Sampler> make_sampler(LawQuestion) { return nullptr; }
std::optional<guess::Formula> find_formula(guess::Sampler&, guess::Evidence&, bool) { return {}; }
}
