// Points with their values, and the values of terms there, a column at a time.
#pragma once

#include <limits>
#include <unordered_map>

#include "domain/case.hpp"
#include "term/module.hpp"

namespace grundy::app::guess {

using Column = std::vector<std::int64_t>;
/// Stands in a column where a term fails, or is no 64-bit integer.
constexpr std::int64_t no_value = std::numeric_limits<std::int64_t>::min();

/// A Case whose values are all integers.
using Point = std::vector<std::int64_t>;
struct PointHash {
    std::size_t operator()(const Point& point) const;
};
Point as_point(const Case& integers);
inline Case as_case(const Point& point) { return {point.begin(), point.end()}; }

/// `values` are coded as law/claim.hpp says.
struct Rows {
    std::vector<Case> points;
    Column values;

    [[nodiscard]] std::size_t size() const { return values.size(); }
    [[nodiscard]] bool empty() const { return values.empty(); }
    void add(Case point, std::int64_t value) {
        points.push_back(std::move(point));
        values.push_back(value);
    }
};

/// The rows that a learner sees.
class Table {
public:
    /// Terms may call `helpers`.
    Table(std::vector<std::string> names, Rows rows, Module helpers = {});

    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    [[nodiscard]] const std::vector<Case>& points() const { return rows_.points; }
    [[nodiscard]] const Column& values() const { return rows_.values; }

    /// The term at each point; null if at some point it fails or is no 64-bit integer. Columns are
    /// kept as long as the table is, and arithmetic on those of subterms costs one pass.
    [[nodiscard]] const Column* column(const Term& term) const;
    /// The same, with `no_value` at those points.
    [[nodiscard]] const Column& partial_column(const Term& term) const;

private:
    [[nodiscard]] Column calculated(const Term& term) const;
    [[nodiscard]] Column interpreted(const Term& term) const;

    std::vector<std::string> names_;
    Rows rows_;
    Module helpers_;
    mutable std::unordered_map<Term, Column> columns_;
};

}  // namespace grundy::app::guess
