#include "rules/law_client.hpp"

namespace grundy::app::python {

RulesOutline outline_of(Worker& worker, const RulesFile& file) {
    if (file.cpp) return {};
    const Value reply = worker.call("lower.beside_rules:outline", {file.name});
    RulesOutline outline{reply.at(0).boolean(), std::nullopt, reply.at(2).boolean()};
    if (!reply.at(1).is_none()) outline.split_list = reply.at(1).text();
    return outline;
}

RulesFile rules_of_a_part(Worker& worker, const RulesFile& file) {
    return {worker, worker.call("lower.beside_rules:part_rules", {file.name}).text()};
}

Words redefined_names(Worker& worker, const RulesFile& file, const std::string& source) {
    if (file.cpp) return {};
    return worker.call("lower.beside_rules:redefined_names", {file.name, source}).texts();
}

Value::Items sampled_values(Worker& worker, const RulesFile& file, const Value& fixed,
                            std::uint64_t seed, const std::vector<std::int64_t>& sizes) {
    const Value listed = Value::list({sizes.begin(), sizes.end()});
    return worker.call("lower.beside_rules:samples", {file.name, fixed, seed, listed}).items();
}

std::vector<std::optional<Integer>> claimed_values(Worker& worker, const std::string& source,
                                                   std::string_view kind, const Words& arguments,
                                                   const Words& parameters, Value::Items points) {
    const Value reply =
        worker.call("lower.beside_rules:claimed_values",
                    {source, kind, arguments, parameters, Value::list(std::move(points))});
    std::vector<std::optional<Integer>> values;
    for (const Value& each : reply.items()) {
        values.push_back(each.is_none() ? std::nullopt : std::optional(Integer::of(each)));
    }
    return values;
}

}  // namespace grundy::app::python
