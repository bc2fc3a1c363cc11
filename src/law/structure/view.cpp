#include "law/structure/view.hpp"

#include "term/evaluation.hpp"

namespace grundy::app::structure {
namespace {

constexpr std::int64_t largest_item = std::int64_t{1} << 48;  // so that sums cannot overflow
constexpr std::size_t max_numbered_letters = 64;

Column::iterator appended(Column& out, Numbers in) {
    return out.insert(out.end(), in.begin(), in.end());
}

/// Over integers alone: letters become their codes, and outer terms variables.
Term over_integers(const Term& term, const std::vector<const Measure*>& outer) {
    for (std::size_t i = 0; i < outer.size(); ++i) {
        if (term == outer[i]->term) return var(std::to_string(i));
    }
    if (term.is(Op::text)) return Datum::word(term.name()).at(0).integer();
    if (term.is(Op::code)) return term.arg(0);
    Terms args;
    args.reserve(term.args().size());
    if (term.is(Op::in)) {
        const Datum letters = Datum::word(term.arg(1).name());
        for (const Datum& each : letters.items()) args.push_back(eq(term.arg(0), each.integer()));
        return or_(args);
    }
    for (const Term& each : term.args()) args.push_back(over_integers(each, outer));
    return {term.op(), std::move(args), term.name(), term.value()};
}

/// Calls `visit` with each run's item and length.
template <class Visit>
void for_each_run(Numbers items, const Visit& visit) {
    for (std::size_t begin = 0, end = 1; end <= items.size(); ++end) {
        if (end < items.size() && items[end] == items[begin]) continue;
        visit(items[begin], static_cast<std::int64_t>(end - begin));
        begin = end;
    }
}

View of_integers(View view) {
    view.is_word = false;
    return view;
}

View in_order(View view, bool is_ordered = true) {
    view.is_ordered = is_ordered;
    return view;
}

}  // namespace

std::size_t View::min_length() const {
    std::size_t least = lists->items.size();
    for (std::size_t row = 0; row < rows(); ++row) least = std::min(least, (*this)[row].size());
    return least;
}

std::size_t View::max_length() const {
    std::size_t most = 0;
    for (std::size_t row = 0; row < rows(); ++row) most = std::max(most, (*this)[row].size());
    return most;
}

Column View::alphabet(std::size_t max_count) const {
    Column found;
    for (const std::int64_t item : lists->items) {
        const auto place = std::ranges::lower_bound(found, item);
        if (place == found.end() || *place != item) found.insert(place, item);
        if (found.size() > max_count) return {};
    }
    return found;
}

std::size_t hash_of(Numbers numbers) {
    std::size_t hash = numbers.size();
    for (const std::int64_t number : numbers) {
        hash = (std::rotl(hash, 23) ^ static_cast<std::size_t>(number)) * 0x9E3779B97F4A7C15U;
    }
    return hash ^ (hash >> 29);
}

View changed(const View& from, Term term, const ListChange& change) {
    auto lists = std::make_shared<Lists>();
    lists->items.reserve(from.lists->items.size());
    lists->starts.reserve(from.rows() + 1);
    for (std::size_t row = 0; row < from.rows(); ++row) {
        change(from[row], row, lists->items);
        lists->end_row();
    }
    return {std::move(term), from.cost,       std::move(lists),
            from.is_word,    from.is_ordered, from.stage};
}

View sorted(const View& view, bool descending) {
    const Term term(descending ? Op::sorted_descending : Op::sorted, {view.term});
    return in_order(changed(view, term, [&](Numbers in, std::size_t, Column& out) {
        const auto begin = appended(out, in);
        std::sort(begin, out.end());
        if (descending) std::reverse(begin, out.end());
    }));
}

View reversed(const View& view) { return sliced(view, nullptr, nullptr, -1); }

std::optional<View> as_numbers(const View& word, const Term& x) {
    const Column letters = word.alphabet(max_numbered_letters);
    if (letters.size() < 2) return std::nullopt;
    const Term code(Op::code, {x});
    Term number = code - (letters.front() - 1);
    if (letters.front() >= '0' && letters.back() <= '9') number = code - '0';
    if (letters.size() == 2 && letters.back() > '9')
        number = as_int(eq(x, letter_term(letters[1])));
    if (letters == Column{'0', '1'}) number = as_int(eq(x, letter_term('1')));
    return collected(items_of(word, x), number);
}

View distinct(const View& view) {
    const Term term(Op::sorted, {Term(Op::as_set, {view.term})});
    return in_order(changed(view, term, [](Numbers in, std::size_t, Column& out) {
        const auto begin = appended(out, in);
        std::sort(begin, out.end());
        out.erase(std::unique(begin, out.end()), out.end());
    }));
}

View counts(const View& view) {
    const auto count = [](Numbers in, std::size_t, Column& out) {
        for_each_run(in, [&](std::int64_t, std::int64_t length) { out.push_back(length); });
    };
    return in_order(of_integers(changed(sorted(view), Term(Op::counts, {view.term}), count)),
                    false);
}

View prefix_sums(const View& view) {
    return changed(view, call_of("prefix_sums", {view.term}),
                   [](Numbers in, std::size_t, Column& out) {
                       const auto begin = appended(out, in);
                       std::partial_sum(begin, out.end(), begin);
                   });
}

View bit_counts(const View& view) {
    const auto count = [](Numbers in, std::size_t, Column& out) {
        for (int bit = 0; !in.empty() && std::ranges::max(in) >> bit > 0; ++bit) {
            out.push_back(std::ranges::count_if(
                in, [&](std::int64_t item) { return (item >> bit & 1) != 0; }));
        }
    };
    return in_order(changed(view, call_of("bit_counts", {view.term}), count));
}

View hooks(const View& view, bool of_arms) {
    const auto measure = [&](Numbers in, std::size_t, Column& out) {
        for (std::int64_t i = 0; i < std::ssize(in) && *(in.begin() + i) > i; ++i) {
            const auto height = std::ranges::count_if(in, [&](std::int64_t x) { return x > i; });
            out.push_back((of_arms ? *(in.begin() + i) : height) - i - 1);
        }
    };
    return changed(sorted(view, true), call_of(of_arms ? "hook_arms" : "hook_legs", {view.term}),
                   measure);
}

View with_zero_first(const View& view) {
    const bool is_list = view.term.is(Op::sorted) || view.term.is(Op::each);
    const Term joined = list_term({0}) + (is_list ? view.term : Term(Op::as_list, {view.term}));
    return changed(view, joined, [](Numbers in, std::size_t, Column& out) {
        out.push_back(0);
        appended(out, in);
    });
}

View sliced(const View& view, const Measure* low, const Measure* high, std::int64_t step) {
    const auto written = [](const Measure* end) { return end == nullptr ? none() : end->term; };
    const Term term = slice_of(view.term, written(low), written(high), step == 1 ? none() : step);
    return changed(view, term, [&](Numbers in, std::size_t row, Column& out) {
        const std::int64_t size = std::ssize(in);
        const std::int64_t lowest = step > 0 ? 0 : -1;
        const auto place = [&](const Measure* end, bool at_front) {
            if (end == nullptr) return at_front ? lowest : lowest + size;
            const std::int64_t given = end->values[row];
            return std::clamp(given < 0 ? given + size : given, lowest, lowest + size);
        };
        const std::int64_t stop = place(high, step < 0);
        for (std::int64_t i = place(low, step > 0); step > 0 ? i < stop : i > stop; i += step) {
            out.push_back(in[static_cast<std::size_t>(i)]);
        }
    });
}

Measure constant(std::int64_t number, std::size_t rows) {
    return {number, 1, Column(rows, number)};
}

Measure plus(const Measure& measure, std::int64_t more, std::int64_t divisor) {
    Measure result{(measure.term + more) / divisor, measure.cost + 1, measure.values};
    for (std::int64_t& value : result.values) value = (value + more) / divisor;
    return result;
}

Records items_of(const View& view, const Term& name) {
    return {view.term, name, {name}, {view}, view.cost};
}

Records enumerated(const View& view, const Terms& names) {
    const View places = changed(view, none(), [](Numbers in, std::size_t, Column& out) {
        for (std::int64_t i = 0; i < std::ssize(in); ++i) out.push_back(i);
    });
    return {Term(Op::enumerate, {view.term}),
            tuple_term(names),
            names,
            {of_integers(places), view},
            view.cost};
}

Records zipped(const View& first, const View& second, const Terms& names) {
    const auto cut = [](const View& view, const View& other) {
        return changed(view, none(), [&](Numbers in, std::size_t row, Column& out) {
            appended(out, in.first(std::min(in.size(), other[row].size())));
        });
    };
    return {Term(Op::zip, {first.term, second.term}),
            tuple_term(names),
            names,
            {cut(first, second), cut(second, first)},
            std::max(first.cost, second.cost)};
}

Records runs(const View& view, const Terms& names) {
    const auto column = [&](bool of_lengths) {
        return changed(view, none(), [&](Numbers in, std::size_t, Column& out) {
            for_each_run(in, [&](std::int64_t item, std::int64_t length) {
                out.push_back(of_lengths ? length : item);
            });
        });
    };
    return {Term(Op::runs, {view.term}),
            tuple_term(names),
            names,
            {column(false), of_integers(column(true))},
            view.cost};
}

std::optional<Records> sorted_by(const Records& records, const Term& key, const Term& unused) {
    const std::optional<View> keys = collected(records, key);
    if (!keys) return std::nullopt;
    std::vector<const Column*> parts{&keys->lists->items};
    for (const View& column : records.columns) parts.push_back(&column.lists->items);
    std::vector<std::size_t> order(parts[0]->size());
    std::iota(order.begin(), order.end(), 0);
    const std::vector<std::uint32_t>& starts = keys->lists->starts;
    for (std::size_t row = 0; row < keys->rows(); ++row) {
        std::sort(order.begin() + starts[row], order.begin() + starts[row + 1],
                  [&](std::size_t a, std::size_t b) {
                      for (const Column* part : parts) {
                          if ((*part)[a] != (*part)[b]) return (*part)[a] > (*part)[b];
                      }
                      return false;
                  });
    }
    const auto with_first = [&](const Term& first) {
        Terms items{first};
        items.insert(items.end(), records.fields.begin(), records.fields.end());
        return tuple_term(std::move(items));
    };
    const Term keyed = each(with_first(key), {{records.target, records.sequence}});
    Records result{
        Term(Op::sorted_descending, {keyed}), with_first(unused), records.fields, {}, records.cost};
    for (const View& column : records.columns) {
        result.columns.push_back(
            in_order(changed(column, none(), [&](Numbers, std::size_t row, Column& out) {
                for (std::size_t i = starts[row]; i < starts[row + 1]; ++i) {
                    out.push_back(column.lists->items[order[i]]);
                }
            })));
    }
    return result;
}

std::optional<View> collected(const Records& records, const Term& element, const Term& condition,
                              const std::vector<const Measure*>& outer) {
    std::vector<std::string> names;
    names.reserve(records.fields.size() + outer.size());
    for (const Term& field : records.fields) names.push_back(field.name());
    for (std::size_t i = 0; i < outer.size(); ++i) names.push_back(std::to_string(i));
    const IntegerFunction value(over_integers(element, outer), names);
    const IntegerFunction test(over_integers(condition, outer), names);
    const bool keeps_all = condition.is_true();

    const View& first = records.columns[0];
    const std::size_t fields = records.fields.size();
    Column given(names.size());
    bool fails = false;
    const Term term = each(element, {{records.target, records.sequence, condition}});
    View view = changed(first, term, [&](Numbers, std::size_t row, Column& out) {
        for (std::size_t i = 0; i < outer.size(); ++i) given[fields + i] = outer[i]->values[row];
        const std::vector<std::uint32_t>& starts = first.lists->starts;
        for (std::size_t place = starts[row]; place < starts[row + 1] && !fails; ++place) {
            for (std::size_t i = 0; i < fields; ++i)
                given[i] = records.columns[i].lists->items[place];
            std::int64_t number = 1;
            fails = !keeps_all && !test.small(given.data(), number);
            if (fails || number == 0) continue;
            fails = !value.small(given.data(), number) || std::abs(number / 2) > largest_item;
            out.push_back(number);
        }
    });
    if (fails) return std::nullopt;
    const auto field = std::ranges::find(records.fields, element);
    view.is_word = field != records.fields.end() &&
                   (records.columns.begin() + (field - records.fields.begin()))->is_word;
    view.cost = records.cost;
    return view;
}

}  // namespace grundy::app::structure
