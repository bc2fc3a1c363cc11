// A sum as one position, for play that no theory of sums covers. Always right, and often large.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <vector>

#include "grundy/core/graph.hpp"
#include "grundy/core/id_table.hpp"
#include "grundy/search/walk.hpp"

namespace grundy::detail {

/// Its positions are multisets of the positions of `parts`, and its options have one part each.
class WholeSums final : public Graph {
public:
    WholeSums(Graph& parts, Budget& budget, bool partizan)
        : parts_(parts), budget_(budget), partizan_(partizan) {}

    PositionId intern(std::span<const PositionId> parts) {
        sum_.assign(parts.begin(), parts.end());
        std::ranges::sort(sum_);
        return intern_sum();
    }

    /// Valid until the next `intern` or `expand`.
    [[nodiscard]] std::span<const PositionId> parts_of(PositionId sum) const {
        return std::span(members_).subspan(first_[sum], first_[sum + 1] - first_[sum]);
    }

    /// Whether the moves of the two players, in any order, lead from `part` to a cycle.
    bool reaches_a_cycle(PositionId part) { return !walk_.run(part, cycles_); }

    [[nodiscard]] std::size_t size() const override { return table_.size(); }

    void expand(PositionId position, Player mover, OptionWords& words) override {
        live_.clear();
        std::ranges::copy_if(parts_of(position), std::back_inserter(live_),
                             [&](PositionId part) { return !is_spent(part, mover); });
        for (std::size_t i = 0; i < live_.size(); ++i) {
            if (i > 0 && live_[i] == live_[i - 1]) continue;
            if (live_.size() > 64) budget_.check();
            const std::span<const std::uint32_t> options = options_of(live_[i], mover);
            parts_.count_steps(options.size() * live_.size());
            for_each_packed(options, [&](const Option& option) {
                sum_ = live_;
                sum_.erase(sum_.begin() + static_cast<std::ptrdiff_t>(i));
                for (const PositionId part : option.parts) {
                    if (!is_known_spent(part))
                        sum_.insert(std::ranges::upper_bound(sum_, part), part);
                }
                const PositionId next = intern_sum();
                append_option(words, {{&next, 1}, option.again, option.points});
            });
        }
    }

    Result result(PositionId position, Player mover) override {
        Result found = Result::none;
        PositionId source = 0;
        for (const PositionId part : parts_of(position)) {
            const Result result = parts_.result(part, mover);
            if (result == Result::none || result == found) continue;
            const auto names_a_side = [](Result r) { return r >= Result::left; };
            if (found != Result::none && outcome_for(mover, result) != outcome_for(mover, found)) {
                throw ConflictingResults(source, part);
            }
            if (!names_a_side(found)) found = result;
            source = part;
        }
        return found;
    }

    /// A score may be too wide for this; add those of `parts_of` instead.
    std::int64_t score(PositionId /*position*/) override {
        throw std::logic_error("a sum is scored part by part");
    }

private:
    static constexpr std::size_t unlisted = ~std::size_t{0};
    struct Listing {
        std::size_t begin = unlisted;
        std::size_t size = 0;
    };

    /// A policy for Walk. What reaches a cycle stays open.
    struct CycleFinder {
        WholeSums& sums;
        std::vector<Mark> marks = {};

        [[nodiscard]] Mark mark(Node part) const {
            return part < marks.size() ? marks[part] : Mark::unseen;
        }
        bool open(Node part) {
            const bool ended = sums.parts_.result(part, Player::left) != Result::none;
            marks.resize(sums.parts_.size());
            marks[part] = ended ? Mark::done : Mark::open;
            return !ended;
        }
        void expand(Node part, OptionWords& words) {
            for (const Player mover : {Player::left, Player::right}) {
                const auto options = sums.options_of(part, mover);
                words.insert(words.end(), options.begin(), options.end());
                if (!sums.partizan_) return;
            }
        }
        static Node child(Node /*from*/, const Option& /*option*/, PositionId part) { return part; }
        static bool settles(Node /*part*/, const Option& /*option*/) { return false; }
        void finish(Node part, std::span<const std::uint32_t> /*words*/) {
            marks[part] = Mark::done;
        }
        void abandon(Node part, bool cyclic) { marks[part] = cyclic ? Mark::open : Mark::unseen; }
    };

    PositionId intern_sum() {
        std::uint64_t hash = 0;
        for (const PositionId part : sum_) hash = mix_hash(hash, part);
        const PositionId id = table_.find_or_add(
            hash, [&](PositionId known) { return std::ranges::equal(parts_of(known), sum_); });
        if (id + 1 == first_.size()) {
            members_.insert(members_.end(), sum_.begin(), sum_.end());
            first_.push_back(members_.size());
        }
        return id;
    }

    /// A part occurs in many sums, so its options are kept. Valid until the next call.
    std::span<const std::uint32_t> options_of(PositionId part, Player mover) {
        listings_.resize(2 * parts_.size());
        Listing& listing = listings_[2 * part + (partizan_ && mover == Player::right ? 1 : 0)];
        if (listing.begin == unlisted) {
            const std::size_t begin = options_.size();
            parts_.expand(part, mover, options_);
            listing = {begin, options_.size() - begin};
        }
        return std::span(options_).subspan(listing.begin, listing.size);
    }

    /// Whether a part with no result can no longer affect the game, and may be left out.
    bool is_spent(PositionId part, Player mover) {
        if (is_known_spent(part)) return true;
        if (!options_of(part, mover).empty()) return false;
        if (!options_of(part, opponent(mover)).empty() || parts_.score(part) != 0) return false;
        spent_.resize(parts_.size());
        spent_[part] = true;
        return true;
    }

    [[nodiscard]] bool is_known_spent(PositionId part) const {
        return part < spent_.size() && spent_[part];
    }

    Graph& parts_;
    Budget& budget_;
    bool partizan_;
    Walk walk_{budget_};
    CycleFinder cycles_{*this};
    IdTable table_;
    std::vector<PositionId> members_;
    std::vector<std::size_t> first_{0};
    std::vector<Listing> listings_;
    OptionWords options_;
    std::vector<bool> spent_;
    std::vector<PositionId> live_;
    std::vector<PositionId> sum_;
};

}  // namespace grundy::detail
