#include "term/linear_forms.hpp"

namespace grundy::app {

LinearForm plus_multiple(const LinearForm& base, const Integer& factor, const LinearForm& other) {
    OrderedMap<std::string, Integer> all = base.coefficients;
    for (const auto& [name, coefficient] : other.coefficients) all[name] += factor * coefficient;
    LinearForm total{{}, base.constant + factor * other.constant};
    for (const auto& entry : all) {
        if (entry.second != 0) total.coefficients.insert(entry);
    }
    return total;
}

Integer coefficient_of(const LinearForm& form, const std::string& name) {
    const auto found = form.coefficients.find(name);
    return found == form.coefficients.end() ? 0 : found->second;
}

LinearForm replaced(const LinearForm& form, const std::string& name, const LinearForm& value) {
    if (!form.coefficients.contains(name)) return form;
    LinearForm rest = form;
    rest.coefficients.erase(name);
    return plus_multiple(rest, form.coefficients.at(name), value);
}

}  // namespace grundy::app
