#include "analysis/prove.hpp"

#include "analysis/law_search.hpp"
#include "rules/python_client.hpp"

namespace grundy::app {

Judgement prove_claims(Worker& worker, const RulesFile& file, const std::vector<std::string>& words,
                       const Settings& settings, bool wants_certificate) {
    python::LawReport judged = python::begin_proof(
        worker, file.name, words, law_settings(worker.budget(), settings), wants_certificate);
    try {
        FoundLaw law{Value::dict(), Value::dict()};
        if (judged.wants_law) law = find_law(worker, file, words, settings, wants_certificate);
        judged = python::finish_proof(worker, law.json, law.certificate);
    } catch (const LimitReached& reached) {
        // What has been checked so far is the answer.
        if (reached.limit() == Limit::cancelled) throw;
    }
    return {std::move(judged.json), std::move(judged.certificate)};
}

}  // namespace grundy::app
