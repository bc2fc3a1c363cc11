#include "analysis/law_search.hpp"

#include <algorithm>

#include "analysis/heap_law.hpp"
#include "os/files.hpp"

namespace grundy::app {

Value law_settings(const Budget& budget, const Settings& settings) {
    Value seconds;
    if (budget.deadline() != Budget::Clock::time_point::max()) {
        const std::chrono::duration<double> left = budget.deadline() - Budget::Clock::now();
        seconds = Value(left.count() - std::min(left.count() / 4, 2.5));
    }
    const auto folder = cache_folder("laws");
    Value all = Value::dict();
    all.set("misere", settings.misere).set("first", to_string(settings.first));
    all.set("outcome_only", settings.outcome_only).set("trust_guess", settings.trust_guess);
    all.set("seconds", seconds).set("cache", folder ? Value(*folder) : Value());
    return all;
}

FoundLaw find_law(Worker& worker, const RulesFile& file, const std::vector<std::string>& words,
                  const Settings& settings, bool wants_certificate) {
    std::optional<HeapLaw> periodic = heap_law(worker, file, words, settings);
    if (periodic && !periodic->simple) return {std::move(periodic->json), Value::dict()};
    const Value found =
        worker.call("law.finding:run",
                    {file.name, words, law_settings(worker.budget(), settings), wants_certificate});
    if (periodic && found.at(0).at("status").text() != "proved") {
        return {std::move(periodic->json), Value::dict()};
    }
    return {found.at(0), found.at(1)};
}

}  // namespace grundy::app
