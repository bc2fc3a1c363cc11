// Learns automata from ever larger tables of a context until some pass the induction.
#pragma once

#include "law/automata/induction.hpp"

namespace grundy::app::automata {

/// Proved automata: of Grundy values if `grundy` and they are found, else of outcomes.
std::optional<Induction> discover(const ProofContext& context, bool grundy,
                                  const std::function<void()>& check_deadline);

}  // namespace grundy::app::automata
