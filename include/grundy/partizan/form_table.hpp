// The interned canonical forms of short games, and the limits on working with them.
//
// Invariants: each game has one id; a game that is a NumberUpStar is stored as one, and gets its
// options only when they are asked for; option lists never move.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grundy/core/budget.hpp"
#include "grundy/core/outcome.hpp"
#include "grundy/partizan/form_map.hpp"
#include "grundy/partizan/number_up_star.hpp"
#include "grundy/partizan/section.hpp"

namespace grundy::detail {

using FormSpan = std::span<const FormId>;

class FormTable {
public:
    static constexpr FormId zero = 0;
    /// How deep operations may recurse. They then stay within 2 MB of call stack, as the functions
    /// with large frames that they call are marked noinline.
    static constexpr int max_depth = 2500;
    /// The largest nimber whose options are ever listed.
    static constexpr Nimber max_listed_star = 4096;

    /// One level of a recursion over forms. Enforces max_depth and checks the budget.
    class Descent {
    public:
        explicit Descent(FormTable& table) : table_(table) {
            if (table.depth_ >= max_depth) too_deep();
            if (++table.steps_ % 4096 == 0) table.report_steps(4096);
            ++table.depth_;
        }
        Descent(const Descent&) = delete;
        Descent& operator=(const Descent&) = delete;
        ~Descent() { --table_.depth_; }

    private:
        [[noreturn]] static void too_deep() {
            throw ValueTooLarge("a game is too deep: the limit is " + std::to_string(max_depth) +
                                " moves");
        }

        FormTable& table_;
    };

    FormTable() { intern(NumberUpStar{}); }
    FormTable(const FormTable&) = delete;
    FormTable& operator=(const FormTable&) = delete;
    ~FormTable() = default;

    void set_budget(Budget* budget) { budget_ = budget != nullptr ? budget : &unlimited_; }
    /// `listener` hears now and then how many more steps have been taken. It may throw.
    void set_step_listener(std::function<void(std::size_t)> listener) {
        step_listener_ = std::move(listener);
    }
    [[nodiscard]] Budget& budget() const { return *budget_; }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }

    [[nodiscard]] Section left_section(FormId g) const { return nodes_[g].left_section; }
    [[nodiscard]] Section right_section(FormId g) const { return nodes_[g].right_section; }
    [[nodiscard]] std::uint64_t birthday(FormId g) const { return nodes_[g].birthday; }
    [[nodiscard]] bool is_number(FormId g) const { return left_section(g) < right_section(g); }
    [[nodiscard]] bool is_compact(FormId g) const { return nodes_[g].compact != no_form; }
    /// Requires is_compact(g).
    [[nodiscard]] NumberUpStar compact(FormId g) const { return compacts_[nodes_[g].compact]; }

    /// The options of `player` in the canonical form. The span stays valid.
    FormSpan options(FormId g, Player player) {
        if (nodes_[g].options.items == nullptr) list_options(g);
        return nodes_[g].options.of(player);
    }

    [[gnu::noinline]] FormId intern(const NumberUpStar& game) {
        if (const FormId known = by_figures_.find({game}); known != no_form) return known;
        if (game.ups >= NumberUpStar::limit || game.ups <= -NumberUpStar::limit ||
            game.star >= NumberUpStar::limit) {
            throw ValueTooLarge("too many ups or too large a nimber: the limit is 2^60");
        }
        const Section below = just_below(game.number);
        const Section above = just_above(game.number);
        compacts_.push_back(game);
        const FormId id = append({is_nonnegative(-game.ups, game.star) ? below : above,
                                  is_nonnegative(game.ups, game.star) ? above : below,
                                  {},
                                  birthday_of(game),
                                  static_cast<FormId>(compacts_.size() - 1)});
        by_figures_.insert({game}, id, *budget_);
        return id;
    }

    /// The game {left | right}. Requires that this is a canonical form, and not of a number or of
    /// a number plus a nimber. Sorts both lists.
    [[gnu::noinline]] FormId intern(std::span<FormId> left, std::span<FormId> right) {
        if (const auto game = as_ups(left, right, 1)) return intern(*game);
        if (const auto game = as_ups(right, left, -1)) return intern(*game);
        std::ranges::sort(left);
        std::ranges::sort(right);
        const OptionLists lists = store(left, right);
        if (const FormId known = by_options_.find(lists); known != no_form) {
            blocks_.back().resize(blocks_.back().size() - left.size() - right.size());
            return known;
        }
        std::uint64_t eldest = 0;
        for (const FormId option : lists.all()) eldest = std::max(eldest, birthday(option));
        const FormId id = append({left_section(left), right_section(right), lists, eldest + 1});
        by_options_.insert(lists, id, *budget_);
        return id;
    }

    /// The sections of a game with these options, unless it is a number.
    [[nodiscard]] Section left_section(FormSpan left) const {
        Section best = -top_section;
        for (const FormId option : left) best = std::max(best, right_section(option));
        return best;
    }
    [[nodiscard]] Section right_section(FormSpan right) const {
        Section best = top_section;
        for (const FormId option : right) best = std::min(best, left_section(option));
        return best;
    }

private:
    void report_steps(std::size_t steps) {
        budget_->check();
        if (step_listener_) step_listener_(steps);
    }

    /// Left's options, then Right's.
    struct OptionLists {
        const FormId* items = nullptr;
        std::uint32_t lefts = 0;
        std::uint32_t rights = 0;

        [[nodiscard]] FormSpan all() const { return {items, lefts + rights}; }
        [[nodiscard]] FormSpan of(Player player) const {
            return player == Player::left ? FormSpan(items, lefts)
                                          : FormSpan(items + lefts, rights);
        }
        [[nodiscard]] std::uint64_t hash() const {
            std::uint64_t hash = fold_hash(0, lefts);
            for (const FormId option : all()) hash = fold_hash(hash, option);
            return hash;
        }
        bool operator==(const OptionLists& other) const {
            return lefts == other.lefts && std::ranges::equal(all(), other.all());
        }
    };

    struct Figures {
        NumberUpStar game;

        [[nodiscard]] std::uint64_t hash() const {
            std::uint64_t hash = fold_hash(0, static_cast<std::uint64_t>(game.number.fixed()));
            hash = fold_hash(hash, static_cast<std::uint64_t>(game.number.floor()));
            return fold_hash(fold_hash(hash, static_cast<std::uint64_t>(game.ups)), game.star);
        }
        bool operator==(const Figures&) const = default;
    };

    struct Node {
        Section left_section;
        Section right_section;
        OptionLists options;
        std::uint64_t birthday;
        FormId compact = no_form;  // index in compacts_
    };

    FormId append(const Node& node) {
        if (nodes_.size() >= no_form / 2) throw LimitReached(Limit::memory);
        if (nodes_.size() == nodes_.capacity()) budget_->reserve(2 * nodes_.size() * sizeof(Node));
        nodes_.push_back(node);
        return static_cast<FormId>(nodes_.size() - 1);
    }

    OptionLists store(FormSpan left, FormSpan right) {
        const std::size_t count = left.size() + right.size();
        if (blocks_.empty() || blocks_.back().size() + count > blocks_.back().capacity()) {
            blocks_.emplace_back().reserve(std::max<std::size_t>(count, 1U << 14));
        }
        std::vector<FormId>& block = blocks_.back();
        const FormId* items = block.data() + block.size();
        block.insert(block.end(), left.begin(), left.end());
        block.insert(block.end(), right.begin(), right.end());
        return {items, static_cast<std::uint32_t>(left.size()),
                static_cast<std::uint32_t>(right.size())};
    }

    // With x a number, the canonical forms that have ups are
    //     x^* = {x, x* | x}   and otherwise   x + n ups + *m = {x | x + (n-1) ups + *(m xor 1)}.
    // `ahead` holds the options of the player whom the ups favour, and `sign` is theirs.
    [[nodiscard]] std::optional<NumberUpStar> as_ups(FormSpan ahead, FormSpan behind,
                                                     int sign) const {
        if (behind.size() != 1 || ahead.size() > 2 || !is_compact(behind[0]) ||
            !is_compact(ahead.front()) || !is_compact(ahead.back())) {
            return std::nullopt;
        }
        const NumberUpStar reply = compact(behind[0]);
        const NumberUpStar x{reply.number};
        if (ahead.size() == 1) {
            if (compact(ahead[0]) != x || reply.ups * sign < 0) return std::nullopt;
            return reply + NumberUpStar{0, sign, 1};
        }
        const FormId other = ahead[0] == behind[0] ? ahead[1] : ahead[0];
        if (reply != x || std::ranges::count(ahead, behind[0]) == 0 ||
            compact(other) != NumberUpStar{x.number, 0, 1}) {
            return std::nullopt;
        }
        return NumberUpStar{x.number, sign, 1};
    }

    [[gnu::noinline]] void list_options(FormId g) {
        const NumberUpStar game = compact(g);
        const Dyadic x = game.number;
        std::vector<FormId> left;
        std::vector<FormId> right;
        if (game.ups != 0) {
            const int sign = game.ups > 0 ? 1 : -1;
            left.push_back(intern({x}));
            if (game.ups == sign && game.star == 1) left.push_back(intern({x, 0, 1}));
            right.push_back(intern(game + NumberUpStar{0, -sign, 1}));
            if (sign < 0) left.swap(right);
        } else if (game.star != 0) {
            if (game.star > max_listed_star) {
                throw ValueTooLarge("a nimber above *" + std::to_string(max_listed_star) +
                                    " combines only with numbers, ups and nimbers");
            }
            for (Nimber star = 0; star < game.star; ++star) left.push_back(intern({x, 0, star}));
            right = left;
        } else {
            const Dyadic step = Dyadic::fraction(1, x.exponent());
            if (x > 0 || !x.is_integer()) left.push_back(intern({x - step}));
            if (x < 0 || !x.is_integer()) right.push_back(intern({x + step}));
        }
        nodes_[g].options = store(left, right);
    }

    Budget unlimited_;
    Budget* budget_ = &unlimited_;
    std::function<void(std::size_t)> step_listener_;
    int depth_ = 0;
    std::uint32_t steps_ = 0;
    std::vector<Node> nodes_;
    std::vector<NumberUpStar> compacts_;
    std::vector<std::vector<FormId>> blocks_;
    FormMap<Figures> by_figures_;
    FormMap<OptionLists> by_options_;
};

}  // namespace grundy::detail
