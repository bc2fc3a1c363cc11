#include "engine/heap_shape/regions.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace grundy::app::recognition {
namespace {

constexpr int max_propagation_rounds = 8;
constexpr std::size_t max_eliminated_forms = 60;
constexpr int max_covered_pieces = 256;

/// The largest value on `box` of `form` without its multiple of `left_out`.
std::optional<Integer> largest_without(const LinearForm& form, const Box& box,
                                       std::string_view left_out) {
    Integer total = form.constant;
    for (const auto& [name, coefficient] : form.coefficients) {
        if (name == left_out) continue;
        const auto bounds = box.find(name);
        if (bounds == box.end()) return std::nullopt;
        const auto& end = coefficient > 0 ? bounds->second.high : bounds->second.low;
        if (!end) return std::nullopt;
        total += coefficient * *end;
    }
    return total;
}

/// False if no point of `box` meets the constraint.
bool narrow(Box& box, const LinearForm& form) {
    if (const auto most = largest_on(form, box); most && *most < 0) return false;
    for (const auto& [name, coefficient] : form.coefficients) {
        const std::optional<Integer> others = largest_without(form, box, name);
        if (!others) continue;
        const Integer bound = *others / abs(coefficient);
        auto& [low, high] = box[name];
        if (coefficient > 0) {
            low = std::max(low.value_or(-bound), -bound);
        } else {
            high = std::min(high.value_or(bound), bound);
        }
        if (low && high && *low > *high) return false;
    }
    return true;
}

/// The same constraint on integers, with no common factor in its coefficients.
LinearForm in_lowest_terms(const LinearForm& form) {
    Integer factor;
    for (const auto& [name, coefficient] : form.coefficients) {
        factor = calculate(Op::gcd, factor, coefficient);
    }
    if (factor <= 1) return form;
    LinearForm lowest{{}, form.constant / factor};
    for (const auto& [name, coefficient] : form.coefficients) {
        lowest.coefficients.emplace(name, coefficient / factor);
    }
    return lowest;
}

}  // namespace

Region intersection(Region first, const Region& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::optional<Integer> largest_on(const LinearForm& form, const Box& box) {
    return largest_without(form, box, "");
}

std::optional<Box> bounding_box(const Region& region) {
    Box box;
    for (int round = 0; round < max_propagation_rounds; ++round) {
        const Box before = box;
        for (const LinearForm& form : region) {
            if (!narrow(box, form)) return std::nullopt;
        }
        if (box == before) break;
    }
    return box;
}

Region shadow(const Region& region, const std::string& name) {
    Region kept;
    std::set<std::pair<std::map<std::string, Integer>, Integer>> seen;
    const auto keep = [&](const LinearForm& given) {
        LinearForm form = in_lowest_terms(given);
        const std::map<std::string, Integer> sorted(form.coefficients.begin(),
                                                    form.coefficients.end());
        if (seen.emplace(sorted, form.constant).second) kept.push_back(std::move(form));
    };
    for (const LinearForm& form : region) {
        if (!form.coefficients.contains(name)) keep(form);
    }
    for (const LinearForm& lower : region) {
        const Integer rise = coefficient_of(lower, name);
        if (rise <= 0) continue;
        for (const LinearForm& upper : region) {
            const Integer fall = -coefficient_of(upper, name);
            if (fall > 0) keep(plus_multiple(plus_multiple({}, fall, lower), rise, upper));
        }
    }
    return kept;
}

bool is_empty(const Region& region) {
    if (!bounding_box(region)) return true;
    if (region.size() > max_eliminated_forms) return false;
    for (const LinearForm& form : region) {
        if (!form.coefficients.empty())
            return is_empty(shadow(region, form.coefficients.front().first));
    }
    return false;
}

bool is_covered(const Region& region, const std::vector<Region>& covers) {
    // Each piece is outside the covers before the one that is named with it.
    std::vector<std::pair<Region, std::size_t>> pieces{{region, 0}};
    for (int step = 0; step < max_covered_pieces && !pieces.empty(); ++step) {
        auto [rest, next] = std::move(pieces.back());
        pieces.pop_back();
        if (is_empty(rest)) continue;
        while (next < covers.size() && is_empty(intersection(rest, covers[next]))) ++next;
        if (next == covers.size()) return false;
        for (const LinearForm& form : covers[next]) {
            const LinearForm outside = plus_multiple({{}, -1}, -1, form);
            pieces.emplace_back(intersection(rest, {outside}), next + 1);
            rest.push_back(form);
        }
    }
    return pieces.empty();
}

}  // namespace grundy::app::recognition
