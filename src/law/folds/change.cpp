#include "law/folds/change.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "law/automata/expansion.hpp"

namespace grundy::app::folds {
namespace {

using automata::tidy;

constexpr std::int64_t max_reach = 3;
constexpr const char* far_place = "far'";

/// How far before and after its place a term reads.
struct Reach {
    std::int64_t back = 0, ahead = 0;
};

Reach reach_of(const Term& term) {
    Reach reach;
    for (const Term& read : reads_in({term})) {
        const Term offset = tidy(read.arg(1) - var(each_place));
        if (!offset.is(Op::integer) || abs(offset.value()) > max_reach) {
            throw Unsupported("a fold reads items that are far apart");
        }
        reach.back = std::max(reach.back, -offset.value().clamped());
        reach.ahead = std::max(reach.ahead, offset.value().clamped());
    }
    return reach;
}

bool keeps_places(const Edit& edit) {
    return edit.arrangement == Arrangement::kept && edit.keeps.is_true();
}

}  // namespace

Term sum_of(const Terms& terms) { return std::accumulate(terms.begin(), terms.end(), Term(0)); }

Term ListTerms::Change::growth() const { return sum_of(after) - sum_of(before); }

Term ListTerms::item(const Term& index) const { return item_at(list_, tidy(index)); }

Term ListTerms::with_values(const Term& term, const Substitution& values) const {
    return rewritten(substitute(term, values), [&](const Term& node) {
        return node.is(Op::item) ? item(node.arg(1)) : node;
    });
}

Term ListTerms::item_after(const Term& index, const Edit& edit) const {
    std::vector<std::pair<Term, Term>> cases;
    std::int64_t shift = 0;
    for (const Splice& splice : edit.splices) {
        const Term past = tidy(index - splice.at - shift);
        cases.emplace_back(past < 0, item(index - shift));
        for (std::size_t i = 0; i < splice.added.size(); ++i) {
            cases.emplace_back(eq(past, i), splice.added[i]);
        }
        shift += std::ssize(splice.added) - splice.removed;
    }
    Term found = item(index - shift);
    for (auto each = cases.rbegin(); each != cases.rend(); ++each) {
        found = if_(each->first, each->second, found);
    }
    return found;
}

Term ListTerms::after(const Term& term, const Edit& edit, const Substitution& values) const {
    // Not by `rewritten`, which would move a read twice where the term around it folds away.
    std::unordered_map<Term, Term> done;
    for (const Term& node : subterms(term)) {
        Terms args;
        for (const Term& each : node.args()) args.push_back(done.at(each));
        if (node.is(Op::variable) && values.contains(node.name())) {
            done.emplace(node, values.at(node.name()));
        } else if (node != length_ && !node.is(Op::item)) {
            done.emplace(node, with_args(node, std::move(args)));
        } else if (keeps_places(edit)) {
            done.emplace(node,
                         node == length_ ? length_ + edit.growth() : item_after(args.at(1), edit));
        } else {
            throw Unsupported("a move reorders what the claim reads");
        }
    }
    return done.at(term);
}

ListTerms::Change ListTerms::change_of_items(const Term& of_item, const Edit& edit) const {
    const auto of = [](const Term& term, const Term& given) {
        return substitute(term, {{each_item, given}});
    };
    Change found;
    for (const Splice& splice : edit.splices) {
        for (std::int64_t i = 0; i < splice.removed; ++i) {
            found.before.push_back(of(of_item, item(splice.at + i)));
        }
        for (const Term& added : splice.added) {
            found.after.push_back(of(if_(edit.keeps, of_item, 0), added));
        }
    }
    const Term far = var(far_place);
    found.rest_is_kept = implies(has_place(far), of(or_(edit.keeps, eq(of_item, 0)), item(far)));
    return found;
}

ListTerms::Change ListTerms::change(const Term& term, const Edit& edit) const {
    const Term own = item(var(each_place));
    const Term of_item =
        rewritten(term, [&](const Term& node) { return node == own ? var(each_item) : node; });
    const auto is_positional = [&](const Term& part) {
        return part == list_ || part == length_ || part == var(each_place);
    };
    if (std::ranges::none_of(subterms(of_item), is_positional)) {
        return change_of_items(of_item, edit);
    }
    const Reach reach = reach_of(term);
    if (!keeps_places(edit) || (edit.splices.size() > 1 && reach.back + reach.ahead > 0)) {
        throw Unsupported("a move disturbs a fold in too many places");
    }
    const Term guarded = if_(has_place(var(each_place)), term, 0);
    const auto later = [&](const Term& place) {
        return after(guarded, edit, {{each_place, tidy(place)}});
    };
    const Term far = var(far_place);
    Change found;
    Terms same;
    Term begin = 0;
    std::int64_t shift = 0;
    const auto keep_up_to = [&](const Term& end) {
        same.push_back(
            implies(and_(begin <= far, far < end), eq(at(guarded, far), later(far + shift))));
    };
    for (const Splice& splice : edit.splices) {
        keep_up_to(splice.at - reach.ahead);
        for (std::int64_t i = -reach.ahead; i < splice.removed + reach.back; ++i) {
            found.before.push_back(at(guarded, tidy(splice.at + i)));
        }
        for (std::int64_t i = -reach.ahead; i < std::ssize(splice.added) + reach.back; ++i) {
            found.after.push_back(later(splice.at + shift + i));
        }
        begin = splice.at + splice.removed + reach.back;
        shift += std::ssize(splice.added) - splice.removed;
    }
    keep_up_to(length_);
    found.rest_is_kept = and_(same);
    return found;
}

}  // namespace grundy::app::folds
