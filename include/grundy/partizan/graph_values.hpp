// The canonical forms of a graph's positions, by depth-first search without recursion.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "grundy/core/graph.hpp"
#include "grundy/partizan/form_algebra.hpp"

namespace grundy::detail {

/// Thrown at a position that shows that the game is not a short game under normal play.
class NotAShortGame : public UnsolvableGame {
public:
    NotAShortGame(const std::string& reason, PositionId position)
        : UnsolvableGame(reason), position_(position) {}

    [[nodiscard]] PositionId position() const { return position_; }

private:
    PositionId position_;
};

class GraphValues {
public:
    /// If `impartial`, Right's moves are taken to be Left's.
    GraphValues(Graph& graph, FormAlgebra& forms, bool impartial)
        : graph_(graph), forms_(forms), impartial_(impartial) {}

    /// How many positions have been expanded.
    [[nodiscard]] std::uint64_t positions() const { return positions_; }

    [[nodiscard]] bool has_value(PositionId position) const {
        return position < values_.size() && values_[position] < on_path;
    }

    /// Expands each position once over all calls. After an exception, what was finished is kept.
    FormId value(PositionId root) {
        for (const Frame& frame : path_) values_[frame.position] = no_form;
        path_.clear();
        words_.clear();
        enter(root);
        while (!path_.empty()) {
            if (!descend()) finish();
        }
        return values_[root];
    }

private:
    static constexpr FormId on_path = no_form - 1;

    /// Left's options are words_[begin, middle), and Right's run from there to the next frame's.
    struct Frame {
        PositionId position;
        std::size_t begin;
        std::size_t middle;
        std::size_t next;      // the first option that may have a part without a value
        std::size_t part = 0;  // the first such part of it
    };

    /// Puts `position` on the path, unless it has a value.
    bool enter(PositionId position) {
        if (position >= values_.size()) values_.resize(graph_.size(), no_form);
        if (values_[position] < on_path) return false;
        if (values_[position] == on_path) {
            throw NotAShortGame("play can come round in a cycle", position);
        }
        if (graph_.result(position, Player::left) != Result::none) {
            throw NotAShortGame("a result would end a whole sum", position);
        }
        if (++positions_ % 256 == 0) forms_.budget().spend(256);
        const std::size_t begin = words_.size();
        graph_.expand(position, Player::left, words_);
        const std::size_t middle = words_.size();
        if (!impartial_) graph_.expand(position, Player::right, words_);
        path_.push_back({position, begin, middle, begin});
        values_[position] = on_path;
        return true;
    }

    /// Enters a part that the last position still needs, if there is one.
    bool descend() {
        for (Frame& frame = path_.back(); frame.next < words_.size();) {
            const std::uint32_t* at = &words_[frame.next];
            const Option option = read_option(at);
            if (option.again) throw NotAShortGame("a player moves again", frame.position);
            for (; frame.part < option.parts.size(); ++frame.part) {
                if (enter(option.parts[frame.part])) return true;
            }
            frame.part = 0;
            frame.next = static_cast<std::size_t>(at - words_.data());
        }
        return false;
    }

    void finish() {
        const Frame frame = path_.back();
        const std::span<const std::uint32_t> words(words_);
        add_up(words.subspan(frame.begin, frame.middle - frame.begin), left_);
        add_up(words.subspan(frame.middle), right_);
        values_[frame.position] = forms_.simplify(left_, impartial_ ? left_ : right_);
        words_.resize(frame.begin);
        path_.pop_back();
    }

    void add_up(std::span<const std::uint32_t> words, std::vector<FormId>& sums) {
        sums.clear();
        for_each_packed(words, [&](const Option& option) {
            FormId sum = FormTable::zero;
            for (const PositionId part : option.parts) sum = forms_.add(sum, values_[part]);
            sums.push_back(sum);
        });
    }

    Graph& graph_;
    FormAlgebra& forms_;
    bool impartial_;
    std::uint64_t positions_ = 0;
    std::vector<FormId> values_;
    std::vector<Frame> path_;
    OptionWords words_;
    std::vector<FormId> left_;
    std::vector<FormId> right_;
};

}  // namespace grundy::detail
