// Points with their values, and the values of terms there, a column at a time.
#pragma once

#include <unordered_map>

#include "domain/case.hpp"
#include "term/module.hpp"

namespace grundy::app::guess {

using Column = std::vector<std::int64_t>;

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

private:
    [[nodiscard]] std::optional<Column> calculated(const Term& term) const;
    [[nodiscard]] std::optional<Column> interpreted(const Term& term) const;

    std::vector<std::string> names_;
    Rows rows_;
    Module helpers_;
    mutable std::unordered_map<Term, std::optional<Column>> columns_;
};

}  // namespace grundy::app::guess
