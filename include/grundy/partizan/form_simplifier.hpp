// From options to canonical form: delete dominated options and bypass reversible ones
// (Conway, On Numbers and Games, chapter 10).
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "grundy/core/nimber.hpp"
#include "grundy/partizan/form_order.hpp"
#include "grundy/partizan/form_table.hpp"

namespace grundy::detail {

class FormSimplifier {
public:
    FormSimplifier(FormTable& table, FormOrder& order) : table_(table), order_(order) {}

    /// The canonical form of {left | right}.
    [[gnu::noinline]] FormId simplify(FormSpan left, FormSpan right) {
        left_section_ = table_.left_section(left);
        right_section_ = table_.right_section(right);
        if (left_section_ < right_section_) {
            return table_.intern({simplest_between(left_section_, right_section_)});
        }
        const Dyadic x = stop_at(left_section_);
        if (const auto star = mex_above(x, left); star && star == mex_above(x, right)) {
            return table_.intern({x, 0, *star});
        }
        keep_best(Player::left, left, left_);
        keep_best(Player::right, right, right_);
        ++round_;
        // Bypassing keeps the value, so each side may be compared with the game as it then stands.
        bypass(Player::left, left_);
        bypass(Player::right, right_);
        if (const auto star = mex_above(x, left_); star && star == mex_above(x, right_)) {
            return table_.intern({x, 0, *star});
        }
        return table_.intern(left_, right_);
    }

private:
    /// If each option is x plus a nimber, the least nimber missing.
    std::optional<Nimber> mex_above(Dyadic x, FormSpan options) {
        stars_.clear();
        for (const FormId option : options) {
            if (!table_.is_compact(option)) return std::nullopt;
            const NumberUpStar game = table_.compact(option);
            if (game.number != x || game.ups != 0) return std::nullopt;
            stars_.push_back(game.star);
        }
        return mex(stars_, seen_);
    }

    /// Sets `best` to the options that no other dominates, each once.
    void keep_best(Player player, FormSpan options, std::vector<FormId>& best) {
        best.clear();
        for (const FormId option : options) {
            const FormTable::Descent step(table_);
            const auto beats = [&](FormId kept) { return order_.no_better(player, option, kept); };
            const auto loses = [&](FormId kept) { return order_.no_better(player, kept, option); };
            if (std::ranges::any_of(best, beats)) continue;
            std::erase_if(best, loses);
            best.push_back(option);
        }
    }

    // Numbers need no care here. The game is not one, so a number that reverses a move is no
    // better than some option, which then dominates all that the move would be replaced by.
    void bypass(Player player, std::vector<FormId>& options) {
        met_ = options;
        kept_.clear();
        for (std::size_t i = 0; i < met_.size(); ++i) {
            const FormId reply = reversing_reply(player, met_[i]);
            if (reply == no_form) {
                kept_.push_back(met_[i]);
            } else if (!table_.is_number(reply)) {
                for (const FormId next : table_.options(reply, player)) {
                    if (std::ranges::find(met_, next) == met_.end()) met_.push_back(next);
                }
            }
        }
        if (kept_ != options) keep_best(player, kept_, options);
    }

    /// An answer to `option` that leaves `player` no better off than before it, or no_form.
    FormId reversing_reply(Player player, FormId option) {
        if (table_.is_number(option)) return no_form;
        for (const FormId reply : table_.options(option, opponent(player))) {
            if (no_better_than_game(player, reply)) return reply;
        }
        return no_form;
    }

    /// Whether `player` likes the game being simplified at least as much as h.
    bool no_better_than_game(Player player, FormId h) {
        const Section left = table_.left_section(h);
        const Section right = table_.right_section(h);
        const Finding finding = player == Player::left
                                    ? compare_sections(left, right, left_section_, right_section_)
                                    : compare_sections(left_section_, right_section_, left, right);
        if (finding != Finding::open) return finding == Finding::yes;
        const std::size_t slot = 2 * std::size_t{h} + (player == Player::left ? 0 : 1);
        if (slot >= answers_.size()) answers_.resize(2 * table_.size());
        if (answers_[slot] / 2 != round_) {
            const bool holds = by_definition(player, h);
            answers_[slot] = 2 * round_ + (holds ? 1 : 0);
        }
        return answers_[slot] % 2 == 1;
    }

    bool by_definition(Player player, FormId h) {
        const FormTable::Descent descent(table_);
        for (const FormId option : player == Player::left ? right_ : left_) {
            if (order_.no_better(player, option, h)) return false;
        }
        return std::ranges::none_of(table_.options(h, player), [&](FormId option) {
            return no_better_than_game(opponent(player), option);
        });
    }

    FormTable& table_;
    FormOrder& order_;
    // The game being simplified.
    Section left_section_ = 0;
    Section right_section_ = 0;
    std::vector<FormId> left_;
    std::vector<FormId> right_;
    // Comparisons with it, each marked with the round that made it.
    std::uint64_t round_ = 0;
    std::vector<std::uint64_t> answers_;
    // Scratch space.
    std::vector<FormId> met_;
    std::vector<FormId> kept_;
    std::vector<Nimber> stars_;
    std::vector<char> seen_;
};

}  // namespace grundy::detail
