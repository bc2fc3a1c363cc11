// The law of a file over typed ranges: what `law`, `prove` and contests build on.
#pragma once

#include "law/portfolio/cache.hpp"

namespace grundy::app {

struct LawWishes {
    /// People are first told who wins, and the Grundy values after that. Sums still need the
    /// values, and a period is understood to be theirs.
    bool for_people = false;
    bool certificate = false;  ///< prefer a proof that has one
};

struct LawFinding {
    /// The one that the laws answer: the one asked, or the same for one part of a sum.
    LawQuestion question;
    bool of_parts = false;
    std::optional<Law> law = {};
    /// The law of Grundy values, if `law` is that of who wins.
    std::optional<Law> values = {};
    std::string why_none = {};  ///< a sentence
    Value hints = {};           ///< if there is no law; see law/structure/hints.hpp
};

/// Keeps a proved law in the cache. Throws BadInput if the rules fail somewhere in the domain.
LawFinding seek_law(const LawQuestion& question, LawWishes wishes = {});

}  // namespace grundy::app
