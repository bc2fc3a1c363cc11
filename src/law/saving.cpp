#include "law/saving.hpp"

#include "law/automata/automata.hpp"
#include "law/periodic/periodic.hpp"
#include "law/smt/smt.hpp"
#include "law/theorems/theorems.hpp"

namespace grundy::app {

Value saved_claim(TermWriter& writer, const Claim& claim) {
    return Value::tuple(
        {static_cast<int>(claim.kind), claim.arguments, writer.write(claim.module)});
}

Claim restored_claim(const TermReader& reader, const Value& saved) {
    return {static_cast<ClaimKind>(saved.at(0).integer()), saved.at(1).texts(),
            reader.module(saved.at(2))};
}

std::shared_ptr<const Strategy> restored_strategy(const TermReader& reader, const Value& saved) {
    const std::string& prover = saved.at(0).text();
    if (prover.starts_with("smt")) return smt::restore_strategy(reader, saved);
    if (prover.starts_with("automata")) return automata::restore_strategy(reader, saved);
    if (prover.starts_with("periodic")) return periodic::restore_strategy(reader, saved);
    return theorems::restore_strategy(reader, saved);
}

}  // namespace grundy::app
