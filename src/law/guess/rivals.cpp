#include "law/guess/rivals.hpp"

#include <unordered_set>

#include "grundy/core/id_table.hpp"
#include "term/rewriting.hpp"

namespace grundy::app::guess {
namespace {

Term clipped(const Term& term, int limit) { return maximum(minimum(term, limit), -limit); }

/// Terms with few values, which tell how each choice within the law comes out.
Terms choices_in(const Term& law) {
    Terms choices;
    for (const Term& node : subterms(law)) {
        if (is_comparison(node.op())) {
            choices.push_back(clipped(node.arg(0) - node.arg(1), 2));
        } else if (node.is(Op::min) || node.is(Op::max)) {
            choices.push_back(clipped(node.arg(0) - node.arg(1), 1));
        } else if (node.is(Op::abs)) {
            choices.push_back(clipped(node.arg(0), 1));
        } else if (node.is(Op::modulo) || node.is(Op::divide)) {
            choices.push_back(clipped(node.arg(0) / node.arg(1), 2));
        }
    }
    return choices;
}

}  // namespace

std::vector<Point> telling_points(const FormulaFunction& function,
                                  const std::vector<std::string>& names,
                                  const std::vector<SearchedPoint>& searched,
                                  const std::vector<Point>& candidates, std::size_t most) {
    std::vector<IntegerFunction> choices;
    for (const Term& choice : choices_in(function.term().value_or(0))) {
        choices.emplace_back(choice, names);
    }
    const auto way_at = [&](const Point& point) {
        std::uint64_t hash = 0;
        for (const IntegerFunction& choice : choices) {
            std::int64_t value = 0;
            hash = detail::mix_hash(hash, choice.small(point.data(), value) ? value : no_value);
        }
        return hash;
    };
    std::unordered_set<std::uint64_t> ways;
    Point largest(names.size(), no_value);
    for (const SearchedPoint& row : searched) {
        const Point point = as_point(row.point);
        ways.insert(way_at(point));
        for (std::size_t i = 0; i < point.size(); ++i) largest[i] = std::max(largest[i], point[i]);
    }
    std::vector<Point> chosen;
    for (const Point& point : candidates) {
        std::uint64_t way = way_at(point);
        for (std::size_t i = 0; i < point.size(); ++i) {
            if (point[i] <= largest[i]) continue;
            way = detail::mix_hash(way, 2 * i + (point[i] / 2 > largest[i] ? 1 : 0));
        }
        if (chosen.size() < most && ways.insert(way).second) chosen.push_back(point);
    }
    return chosen;
}

}  // namespace grundy::app::guess
