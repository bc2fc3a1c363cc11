#include "law/saving.hpp"

namespace grundy::app {

Value saved_claim(TermWriter& writer, const Claim& claim) {
    return Value::tuple(
        {static_cast<int>(claim.kind), claim.arguments, writer.write(claim.module)});
}

Claim restored_claim(const TermReader& reader, const Value& saved) {
    return {static_cast<ClaimKind>(saved.at(0).integer()), saved.at(1).texts(),
            reader.module(saved.at(2))};
}

}  // namespace grundy::app
