#include "analysis/law_search.hpp"

#include <algorithm>

#include "analysis/heap_law.hpp"
#include "analysis/table_law.hpp"
#include "base/files.hpp"
#include "rules/python_client.hpp"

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
    if (file.cpp) return {law_from_tables(worker, file, words, settings), Value::dict()};
    std::optional<HeapLaw> periodic = heap_law(worker, file, words, settings);
    if (periodic && !periodic->simple) return {std::move(periodic->json), Value::dict()};
    python::LawReport found = python::find_law(
        worker, file.name, words, law_settings(worker.budget(), settings), wants_certificate);
    if (periodic && found.json.at("status").text() != "proved") {
        return {std::move(periodic->json), Value::dict()};
    }
    return {std::move(found.json), std::move(found.certificate)};
}

}  // namespace grundy::app
