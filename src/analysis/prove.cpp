#include "analysis/prove.hpp"

#include "analysis/law_search.hpp"

namespace grundy::app {

Judgement prove_claims(Worker& worker, const RulesFile& file, const std::vector<std::string>& words,
                       const Settings& settings, bool wants_certificate) {
    Value judged =
        worker.call("law.prove:begin",
                    {file.name, words, law_settings(worker.budget(), settings), wants_certificate});
    try {
        FoundLaw law{Value::dict(), Value::dict()};
        if (judged.at(2).boolean())
            law = find_law(worker, file, words, settings, wants_certificate);
        judged = worker.call("law.prove:finish", {law.json, law.certificate});
    } catch (const LimitReached& reached) {
        // What has been checked so far is the answer.
        if (reached.limit() == Limit::cancelled) throw;
    }
    return {judged.at(0), judged.at(1)};
}

}  // namespace grundy::app
