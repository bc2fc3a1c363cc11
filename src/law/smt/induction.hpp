// The induction step: claimed values obey the rules' recurrence throughout the region.
#pragma once

#include "law/smt/progress.hpp"
#include "law/smt/witnesses.hpp"

namespace grundy::app::smt {

/// Both checks throw NotProved.
struct Induction {
    Samples& samples;
    const Region& region;
    Obligations& obligations;
    const Values& values;
    const Progress* progress;  ///< null if the caller shows that all play ends

    void check_every_move(Node node) const;
    /// Returns moves of which one achieves the value, wherever one must.
    [[nodiscard]] Witnesses check_some_move(Node node) const;
};

}  // namespace grundy::app::smt
