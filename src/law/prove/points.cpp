#include "law/prove/points.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "term/rewriting.hpp"

namespace grundy::app::prove {
namespace {

/// More than any size that is reached.
constexpr std::int64_t unlimited_size = std::int64_t{1} << 50;

/// What the integers or letters of one span may be, given the spans before it.
struct Atoms {
    Integer low;
    std::int64_t max_size = unlimited_size;
    std::wstring letters;
};

/// An end that speaks of a later list is left to `admits`.
Atoms atoms_of(const Span& span, const Value& chosen) {
    const auto known = [&](const std::optional<Term>& end) -> std::optional<Integer> {
        for (const std::string& name : variables(end.value_or(0))) {
            if (chosen.find(name) == nullptr) return std::nullopt;
        }
        return end_at(end, chosen);
    };
    Atoms atoms{known(span.low).value_or(0), unlimited_size, code_points(span.letters)};
    if (const std::optional<Integer> high = known(span.high)) {
        atoms.max_size = std::min((*high - atoms.low).clamped(), unlimited_size);
    }
    return atoms;
}

/// The values of this size that are `levels` of sequences around atoms.
Generator<Datum> values_of_size(const Atoms& atoms, std::size_t levels, std::int64_t size) {
    const bool has_letters = !atoms.letters.empty();
    if (levels == 0) {
        if (size > (has_letters ? std::ssize(atoms.letters) - 1 : atoms.max_size)) co_return;
        const Datum atom = has_letters ? Integer(atoms.letters[size]) : atoms.low + size;
        co_yield atom;
        co_return;
    }
    const Datum::Kind kind = has_letters && levels == 1 ? Datum::Kind::word : Datum::Kind::list;
    if (size == 0) {
        const Datum empty(Datum::Items(), kind);
        co_yield empty;
    }
    for (std::int64_t own = 0; own < size; ++own) {
        for (const Datum& first : values_of_size(atoms, levels - 1, own)) {
            for (Datum& whole : values_of_size(atoms, levels, size - 1 - own)) {
                Datum::Items& items = whole.own_items();
                items.insert(items.begin(), first);
                co_yield whole;
            }
        }
    }
}

class SizeLister {
public:
    explicit SizeLister(const LawQuestion& question)
        : question_(question),
          has_sequences_(!std::ranges::all_of(question.spans, &Span::is_integer)),
          room_(question.spans.size() + 1) {
        for (std::size_t i = question.spans.size(); i > 0; --i) {
            const Span& span = question.spans[i - 1];
            const std::optional<Integer> low = constant_end(span.low);
            const std::optional<Integer> high = constant_end(span.high);
            const Integer width =
                span.is_integer() && low && high ? *high - *low : Integer(unlimited_size);
            room_[i - 1] = room_[i] + std::clamp<std::int64_t>(width.clamped(), 0, unlimited_size);
        }
    }

    /// The ways to give the spans from `index` on values whose sizes add up to `size`.
    Points completions(std::size_t index, std::int64_t size, Value chosen) {
        const Value dead_end;
        if (index == question_.spans.size()) {
            if (has_sequences_ && !question_.admits(chosen)) chosen = dead_end;
            co_yield chosen;
            co_return;
        }
        const Span& span = question_.spans[index];
        const Atoms atoms = atoms_of(span, chosen);
        const std::int64_t most = span.is_integer() ? atoms.max_size : unlimited_size;
        const std::int64_t least = std::max<std::int64_t>(size - room_[index + 1], 0);
        larger_exists = larger_exists || most > size;
        if (least > most) co_yield dead_end;
        const std::size_t levels = span.depth + (span.letters.empty() ? 0 : 1);
        for (std::int64_t own = least; own <= std::min(most, size); ++own) {
            bool has_any = false;
            for (const Datum& value : values_of_size(atoms, levels, own)) {
                has_any = true;
                chosen.set(span.name, value.value());
                // A later end may speak of the first row of a grid.
                if (span.lengths.size() > 1 && value.length() == 0) {
                    co_yield dead_end;
                    continue;
                }
                for (Value& point : completions(index + 1, size - own, chosen)) co_yield point;
            }
            if (!has_any) co_yield dead_end;
        }
    }

    bool larger_exists = true;

private:
    const LawQuestion& question_;
    bool has_sequences_;
    std::vector<std::int64_t> room_;  ///< bounds the sizes of the spans from each on, together
};

Points listed_by_size(LawQuestion question) {
    const LawQuestion own = std::move(question);
    SizeLister lister(own);
    for (std::int64_t size = 0; std::exchange(lister.larger_exists, false); ++size) {
        for (Value& point : lister.completions(0, size, own.fixed)) co_yield point;
    }
}

}  // namespace

Points points_by_size(LawQuestion question) { return listed_by_size(std::move(question)); }

Points points_along(const LawQuestion& question, Value point, const Span& span,
                    const Integer& end) {
    const Value dead_end;
    for (Integer value = end_at(span.low, point).value(); value < end; value += 1) {
        point.set(span.name, value.value());
        const Value& next = question.admits(point) ? point : dead_end;
        co_yield next;
    }
}

}  // namespace grundy::app::prove
