// PLACEHOLDER
#include "law/prove/prove.hpp"
namespace grundy::app::prove {
std::optional<Law> own_claim(const LawQuestion&, const std::function<void(const std::string&)>&) { return {}; }
}
