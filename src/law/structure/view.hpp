// Lists and numbers that are derived from a point: each a term, with its value on every row of a
// table. The values are worked out here, many times faster than the interpreter would; a law that
// is built from them is then tested by the interpreter, as any other.
#pragma once

#include "law/guess/formula.hpp"
#include "law/guess/table.hpp"
#include "term/sequences.hpp"

namespace grundy::app::structure {

using guess::Column;
using Numbers = std::span<const std::int64_t>;

/// An integer. Its cost is that of guess::Feature.
struct Measure {
    Term term;
    int cost = 1;
    Column values;

    [[nodiscard]] guess::Feature feature() const { return {term, cost}; }
};
using Measures = std::vector<Measure>;

/// A list of integers for each row.
struct Lists {
    Column items;
    std::vector<std::uint32_t> starts = {0};

    [[nodiscard]] std::size_t size() const { return starts.size() - 1; }
    [[nodiscard]] Numbers operator[](std::size_t row) const {
        return {items.data() + starts[row], items.data() + starts[row + 1]};
    }
    void end_row() { starts.push_back(static_cast<std::uint32_t>(items.size())); }
};

/// A list of integers, or of letters, which are kept as their code points.
struct View {
    /// A view is made only by steps of later stages than its own.
    enum class Stage : std::uint8_t { given, classed, grouped, ordered, scanned, sliced };

    Term term;
    int cost = 1;
    std::shared_ptr<const Lists> lists;
    bool is_word = false;
    bool is_ordered = true;  ///< false if the order of its items means nothing
    Stage stage = Stage::given;

    [[nodiscard]] std::size_t rows() const { return lists->size(); }
    [[nodiscard]] Numbers operator[](std::size_t row) const { return (*lists)[row]; }
    [[nodiscard]] std::size_t min_length() const;
    [[nodiscard]] std::size_t max_length() const;
    /// The different items, in order; or none if they are more than `max_count`.
    [[nodiscard]] Column alphabet(std::size_t max_count) const;
};

/// What a comprehension loops over: `for target in sequence` gives each field a column's items.
struct Records {
    Term sequence, target;
    Terms fields;
    std::vector<View> columns;  ///< of equal lengths; only their items and kinds count
    int cost = 1;
};

inline Term letter_term(std::int64_t code) { return literal(Datum::word(Datum::Items{code})); }

std::size_t hash_of(Numbers numbers);

/// Appends to `out` the list that follows from that of one row.
using ListChange = std::function<void(Numbers in, std::size_t row, Column& out)>;
/// A view like `from`, at the same cost and stage.
View changed(const View& from, Term term, const ListChange& change);

View sorted(const View& view, bool descending = false);
View reversed(const View& view);
/// Of a word: its digits; or 0 and 1 for two letters; or places in the alphabet. `x` is a free
/// name.
std::optional<View> as_numbers(const View& word, const Term& x);
View distinct(const View& view);
View counts(const View& view);
View prefix_sums(const View& view);
View with_zero_first(const View& view);
/// For natural numbers: how many have each bit.
View bit_counts(const View& view);
/// For natural numbers: the arms, or else the legs, of the diagonal cells of their Young diagram.
View hooks(const View& view, bool of_arms);
/// Null for an end that is left out. Requires step != 0.
View sliced(const View& view, const Measure* low, const Measure* high, std::int64_t step = 1);
Measure constant(std::int64_t number, std::size_t rows);
/// `(measure + more) // divisor`. Requires a divisor of 1 if that may be negative.
Measure plus(const Measure& measure, std::int64_t more, std::int64_t divisor = 1);

/// `names` are those of the fields, from the left.
Records items_of(const View& view, const Term& name);
Records enumerated(const View& view, const Terms& names);
Records zipped(const View& first, const View& second, const Terms& names);
/// Each run's item and length.
Records runs(const View& view, const Terms& names);
/// From the largest value of `key`, a term in the fields, to the least.
std::optional<Records> sorted_by(const Records& records, const Term& key, const Term& unused);

/// `[element for ... if condition]`. These may hold the terms of `outer`. Nothing if they fail.
std::optional<View> collected(const Records& records, const Term& element,
                              const Term& condition = true,
                              const std::vector<const Measure*>& outer = {});

}  // namespace grundy::app::structure
