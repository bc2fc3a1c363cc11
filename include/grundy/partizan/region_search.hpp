// Values of board games whose connected regions are independent. Each shape is solved once,
// wherever it lies and however it is reflected.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "grundy/partizan/bit_grid.hpp"
#include "grundy/partizan/form_algebra.hpp"

namespace grundy::detail {

/// A position: one set of cells for each kind of thing that a cell can hold.
template <class Word, std::size_t kinds>
struct BitBoard {
    std::array<Word, kinds> layers{};

    [[nodiscard]] Word cells() const {
        Word all = 0;
        for (const Word layer : layers) all |= layer;
        return all;
    }
    template <class Change>
    [[nodiscard]] BitBoard mapped(Change change) const {
        BitBoard board;
        for (std::size_t i = 0; i < kinds; ++i) board.layers[i] = change(layers[i]);
        return board;
    }
    [[nodiscard]] std::uint64_t hash() const {
        std::uint64_t hash = 0;
        for (const Word layer : layers) {
            hash = fold_hash(hash, static_cast<std::uint64_t>(layer));
            hash = fold_hash(hash, static_cast<std::uint64_t>(layer >> 32 >> 32));
        }
        return hash;
    }
    bool operator==(const BitBoard&) const = default;
};

/// `Rules` has `kinds`, `transposing_negates` and for_each_option(grid, board, player, visit).
/// A lone cell must be worth 0. Two kinds are the two players' pieces.
template <class Rules, class Word>
class RegionSearch {
public:
    using Board = BitBoard<Word, Rules::kinds>;

    RegionSearch(FormAlgebra& forms, BitGrid<Word> grid) : forms_(forms), grid_(grid) {}

    [[nodiscard]] const BitGrid<Word>& grid() const { return grid_; }
    [[nodiscard]] std::uint64_t searched() const { return searched_; }

    FormId value(const Board& board) {
        FormId total = FormTable::zero;
        for_each_region(board,
                        [&](const Board& part) { total = forms_.add(total, region_value(part)); });
        return total;
    }

    /// Visits the regions of more than one cell.
    template <class Visit>
    void for_each_region(const Board& board, Visit visit) const {
        Word rest = board.cells();
        rest &= grid_.neighbours(rest);
        while (rest != 0) {
            const Word region = grid_.region(rest, lowest_bit(rest));
            rest ^= region;
            visit(board.mapped([&](Word layer) { return layer & region; }));
        }
    }

    FormId region_value(const Board& region) {
        const Board key = least_image(region);
        if (const FormId known = values_.find(key); known != no_form) return known;
        FormId found = known_twin(region);
        if (found == no_form) found = search(region);
        values_.insert(key, found, forms_.budget());
        return found;
    }

    /// One board to stand for all shifts and reflections. Requires a cell.
    [[nodiscard]] Board least_image(const Board& board) const {
        const auto half_turn = [](Word layer) { return reversed_bits(layer); };
        const Board flipped = board.mapped([&](Word layer) { return grid_.upside_down(layer); });
        return {std::min({shifted_home(board).layers, shifted_home(board.mapped(half_turn)).layers,
                          shifted_home(flipped).layers,
                          shifted_home(flipped.mapped(half_turn)).layers})};
    }

private:
    FormId search(const Board& region) {
        if (++searched_ % 256 == 0) forms_.budget().spend(256);
        FormAlgebra::Draft draft(forms_);
        for (const Player player : {Player::left, Player::right}) {
            Rules::for_each_option(grid_, region, player,
                                   [&](const Board& option) { draft.add(value(option), player); });
        }
        return draft.simplified();
    }

    /// The value, if it follows from that of a transposed or recoloured region. These cost more
    /// than reflections, so they are tried only once for each shape.
    FormId known_twin(const Board& region) {
        FormId found = no_form;
        const auto look_up = [&](const Board& twin, bool negated) {
            if (found != no_form) return;
            found = values_.find(least_image(twin));
            if (found != no_form && negated) found = forms_.negate(found);
        };
        const auto look_up_recoloured = [&](const Board& twin, bool negated) {
            if constexpr (Rules::kinds == 2) look_up({{twin.layers[1], twin.layers[0]}}, !negated);
        };
        look_up_recoloured(region, false);
        if (const auto corner = grid_.corner_to_transpose(region.cells())) {
            const Board twin =
                region.mapped([&](Word layer) { return grid_.transposed(layer, *corner); });
            look_up(twin, Rules::transposing_negates);
            look_up_recoloured(twin, Rules::transposing_negates);
        }
        return found;
    }

    // Shifting keeps which bits are neighbours, so equal keys mean equal games.
    static Board shifted_home(const Board& board) {
        const int shift = trailing_zeros(board.cells());
        return board.mapped([&](Word layer) { return layer >> shift; });
    }

    FormAlgebra& forms_;
    BitGrid<Word> grid_;
    FormMap<Board> values_;
    std::uint64_t searched_ = 0;
};

}  // namespace grundy::detail
