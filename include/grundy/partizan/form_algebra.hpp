// The group of canonical forms: sums and negatives, each computed once.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "grundy/partizan/form_order.hpp"
#include "grundy/partizan/form_simplifier.hpp"
#include "grundy/partizan/form_table.hpp"

namespace grundy::detail {

class FormAlgebra : public FormTable {
public:
    /// The options of a game under construction, on a stack that all levels of recursion share.
    class Draft {
    public:
        explicit Draft(FormAlgebra& forms)
            : descent_(forms), forms_(forms), begin_(forms.stack_.size()) {}
        Draft(const Draft&) = delete;
        Draft& operator=(const Draft&) = delete;
        ~Draft() { forms_.stack_.resize(begin_); }

        /// Left's options must all come first.
        void add(FormId option, Player player) {
            forms_.stack_.push_back(option);
            if (player == Player::left) ++lefts_;
        }
        /// Adds change(option, player) for each option of g.
        template <class Change>
        void add_changed(FormId g, Change change) {
            for (const Player player : {Player::left, Player::right}) {
                for (const FormId option : forms_.options(g, player))
                    add(change(option, player), player);
            }
        }

        [[gnu::noinline]] FormId simplified() { return forms_.simplify(left(), right()); }
        /// These require that the options are those of a canonical form, or of its mirror image.
        [[gnu::noinline]] FormId interned() { return forms_.intern(left(), right()); }
        [[gnu::noinline]] FormId interned_mirror() { return forms_.intern(right(), left()); }

    private:
        std::span<FormId> left() { return std::span(forms_.stack_).subspan(begin_, lefts_); }
        std::span<FormId> right() { return std::span(forms_.stack_).subspan(begin_ + lefts_); }

        Descent descent_;
        FormAlgebra& forms_;
        std::size_t begin_;
        std::size_t lefts_ = 0;
    };

    bool at_most(FormId g, FormId h) { return order_.at_most(g, h); }

    /// The canonical form of {left | right}.
    FormId simplify(FormSpan left, FormSpan right) { return simplifier_.simplify(left, right); }

    /// The canonical form of {change(G^L, left) | change(G^R, right)}.
    template <class Change>
    FormId map_options(FormId g, Change change) {
        Draft draft(*this);
        draft.add_changed(g, change);
        return draft.simplified();
    }

    FormId negate(FormId g) {
        if (is_compact(g)) return intern(-compact(g));
        if (const FormId known = results_.find({g, no_form}); known != no_form) return known;
        Draft draft(*this);
        draft.add_changed(g, [&](FormId option, Player) { return negate(option); });
        return remember({g, no_form}, draft.interned_mirror());
    }

    FormId add(FormId g, FormId h) {
        if (g > h) std::swap(g, h);
        if (g == zero) return h;
        if (const FormId known = results_.find({g, h}); known != no_form) return known;
        return remember({g, h}, new_sum(g, h));
    }

private:
    /// The terms of a sum, or a game and no_form for its negative.
    struct Operands {
        FormId first = 0;
        FormId second = 0;

        [[nodiscard]] std::uint64_t hash() const {
            return fold_hash(0, std::uint64_t{first} << 32 | second);
        }
        bool operator==(const Operands&) const = default;
    };

    [[gnu::noinline]] FormId compact_sum(FormId g, FormId h) {
        return intern(compact(g) + compact(h));
    }

    FormId new_sum(FormId g, FormId h) {
        if (is_compact(g) && is_compact(h)) return compact_sum(g, h);
        if (is_number(g)) std::swap(g, h);
        Draft draft(*this);
        for (const Player player : {Player::left, Player::right}) {
            add_moves(draft, g, h, player);
            if (!is_number(h)) add_moves(draft, h, g, player);
        }
        // Number translation: nobody moves in a number, and the form stays canonical.
        return is_number(h) ? draft.interned() : draft.simplified();
    }

    void add_moves(Draft& draft, FormId moved, FormId other, Player player) {
        for (const FormId option : options(moved, player)) draft.add(add(option, other), player);
    }

    FormId remember(Operands operands, FormId result) {
        results_.insert(operands, result, budget());
        return result;
    }

    FormOrder order_{*this};
    FormSimplifier simplifier_{*this, order_};
    FormMap<Operands> results_;
    std::vector<FormId> stack_;
};

}  // namespace grundy::detail
