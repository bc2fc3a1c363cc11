// Grundy values of an impartial game under normal play: the mex of the options' values, where an
// option in several parts has the xor of theirs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "grundy/core/nimber.hpp"
#include "grundy/search/walk.hpp"

namespace grundy::detail {

/// Also solves sums in which a `result` of "win" or "loss" in one part ends the whole game.
///
/// Say that a position wins at once if some move from it ends the game in the mover's favour.
/// Whoever moves in a sum with such a part wins. So a move that leaves such a part loses, as does
/// one that leaves a "win", and a player with only those moves is as lost as one with none. Without
/// them no part ever has a result, and the sum is an ordinary one.
class GrundySearch {
public:
    /// What is known of a part. Only games with results have the last three.
    enum class Kind : std::uint8_t { value, not_applicable, wins_at_once, lost, won };
    struct Entry {
        Kind kind;
        Nimber value;
    };

    /// With `remoteness`, the game must have neither splits nor results.
    GrundySearch(Graph& graph, Budget& budget, bool remoteness, bool results)
        : graph_(graph), walk_(budget), remoteness_(remoteness), results_(results) {}

    /// `not_applicable` if play can reach a cycle, an extra turn or any other result.
    Entry solve(PositionId position) {
        make_room();
        if (!walk_.run(position, *this) || values_[position] == hopeless) {
            return {Kind::not_applicable, 0};
        }
        switch (values_[position]) {
            case wins_at_once: return {Kind::wins_at_once, 0};
            case lost: return {Kind::lost, 0};
            case won: return {Kind::won, 0};
            default: return {Kind::value, values_[position]};
        }
    }

    /// Whether it has a value, or wins at once.
    [[nodiscard]] bool has_solved(PositionId position) const {
        return position < values_.size() && values_[position] <= wins_at_once;
    }

    /// Requires a solved position.
    [[nodiscard]] std::uint64_t remoteness(PositionId position) const { return lengths_[position]; }
    [[nodiscard]] std::uint64_t positions() const { return positions_; }

private:
    friend Walk;

    // A value is at most a count of options, or an xor of such, so it stays below these.
    enum : std::uint32_t { wins_at_once = 0xfffffffa, lost, won, unseen, opened, hopeless };

    [[nodiscard]] Mark mark(Node node) const {
        if (values_[node] < unseen) return Mark::done;
        return values_[node] == unseen ? Mark::unseen : Mark::open;
    }

    bool open(Node node) {
        const Result result = results_ ? graph_.result(node, Player::left) : Result::none;
        ++positions_;
        switch (result) {
            case Result::none: values_[node] = opened; return true;
            case Result::loss: values_[node] = lost; return false;
            case Result::win: values_[node] = won; return false;
            default: values_[node] = hopeless; return false;
        }
    }

    void expand(Node node, OptionWords& words) {
        graph_.expand(node, Player::left, words);
        make_room();
    }

    /// An extra turn is treated as a cycle: either way there is no value.
    /// The other parts of an option that ends the game are never played, so they are not searched.
    Node child(Node node, const Option& option, PositionId part) {
        if (option.again) return node;
        if (!results_ || ends_here(part)) return part;
        const auto ending = std::ranges::find_if(
            option.parts, [this](PositionId other) { return ends_here(other); });
        return ending == option.parts.end() ? part : *ending;
    }

    bool ends_here(PositionId part) { return graph_.result(part, Player::left) != Result::none; }

    bool settles(Node node, const Option& option) {
        if (option.again) values_[node] = hopeless;  // one with no parts, which `child` never saw
        return option.again;
    }

    void finish(Node node, std::span<const std::uint32_t> words) {
        if (results_) return finish_with_results(node, words);
        clear_seen(words.size());
        std::uint32_t quickest_win = unseen;
        std::uint32_t slowest = 0;
        for_each_packed(words, [&](const Option& option) {
            std::uint32_t value = 0;
            for (const PositionId part : option.parts) value ^= values_[part];
            seen_[std::min<std::size_t>(value, words.size() + 1)] = 1;
            if (!remoteness_) return;
            const std::uint32_t length = lengths_[option.parts[0]] + 1;
            slowest = std::max(slowest, length);
            quickest_win = std::min(quickest_win, value == 0 ? length : unseen);
        });
        values_[node] = least_unseen();
        if (remoteness_) lengths_[node] = values_[node] != 0 ? quickest_win : slowest;
    }

    void finish_with_results(Node node, std::span<const std::uint32_t> words) {
        clear_seen(words.size());
        bool ends_game = false;
        for_each_packed(words, [&](const Option& option) {
            std::uint32_t value = 0;
            std::optional<PositionId> lost_part;
            std::optional<PositionId> won_part;
            bool playable = true;
            for (const PositionId part : option.parts) {
                value ^= values_[part];
                if (values_[part] == lost) lost_part = part;
                if (values_[part] == won) won_part = part;
                playable &= values_[part] < wins_at_once;
            }
            if (lost_part && won_part) throw ConflictingResults(*lost_part, *won_part);
            ends_game |= lost_part.has_value();
            if (playable && value <= words.size()) seen_[value] = 1;
        });
        values_[node] = ends_game ? wins_at_once : least_unseen();
    }

    void abandon(Node node, bool cyclic) { values_[node] = cyclic ? hopeless : unseen; }

    void make_room() {
        values_.resize(graph_.size(), unseen);
        if (remoteness_) lengths_.resize(graph_.size());
    }

    void clear_seen(std::size_t options) { seen_.assign(options + 2, 0); }
    [[nodiscard]] std::uint32_t least_unseen() const {
        return static_cast<std::uint32_t>(std::ranges::find(seen_, 0) - seen_.begin());
    }

    Graph& graph_;
    Walk walk_;
    bool remoteness_;
    bool results_;
    std::vector<std::uint32_t> values_;
    std::vector<std::uint32_t> lengths_;
    std::vector<std::uint8_t> seen_;
    std::uint64_t positions_ = 0;
};

}  // namespace grundy::detail
