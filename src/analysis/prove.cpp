#include "analysis/prove.hpp"

#include "analysis/law_search.hpp"

namespace grundy::app {

Judgement prove_claims(Worker& worker, const RulesFile& file, const std::vector<std::string>& words,
                       const Settings& settings, bool wants_certificate) {
    Value judged =
        worker.call("law.prove:run",
                    {file.name, words, law_settings(worker.budget(), settings), wants_certificate});
    if (judged.at(2).boolean()) {
        try {
            const FoundLaw law = find_law(worker, file, words, settings, wants_certificate);
            if (law.json.at("status").text() == "proved") {
                judged = worker.call("law.prove:use_law", {law.json, law.certificate});
            }
        } catch (const LimitReached& reached) {
            if (reached.limit() == Limit::cancelled) throw;
            // Otherwise what has been checked so far is the answer.
        }
    }
    return {judged.at(0), judged.at(1)};
}

}  // namespace grundy::app
