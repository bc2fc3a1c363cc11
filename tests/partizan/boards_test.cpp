#include "grundy/partizan/boards.hpp"

#include <gtest/gtest.h>

#include <string>

#include "grundy/partizan/parse.hpp"
#include "naive.hpp"

namespace grundy {
namespace {

/// A move rewrites evenly spaced cells, across a row or down a column.
struct Rewrite {
    Player player;
    bool down;
    std::string before;
    std::string after;
};

/// The value of a whole board, with no regions, symmetry or bits.
class NaiveBoards {
public:
    NaiveBoards(GameStore& store, std::vector<Rewrite> moves)
        : store_(store), moves_(std::move(moves)) {}

    ShortGame value(const std::string& board) {
        if (const auto known = values_.find(board); known != values_.end()) return known->second;
        std::array<std::vector<ShortGame>, 2> options;
        for (const Rewrite& move : moves_) {
            const std::size_t step = move.down ? (board + '|').find('|') + 1 : 1;
            for (std::size_t at = 0; at + (move.before.size() - 1) * step < board.size(); ++at) {
                std::size_t n = 0;
                while (n < move.before.size() && board[at + n * step] == move.before[n]) ++n;
                if (n < move.before.size()) continue;
                std::string next = board;
                for (std::size_t i = 0; i < n; ++i) next[at + i * step] = move.after[i];
                options[move.player == Player::left ? 0 : 1].push_back(value(next));
            }
        }
        return values_.emplace(board, store_.game(options[0], options[1])).first->second;
    }

private:
    GameStore& store_;
    std::vector<Rewrite> moves_;
    std::map<std::string, ShortGame> values_;
};

struct BoardShape {
    int rows;
    int columns;
    std::string letters;  // drawn with equal chances
};

/// Adds games that leave the sum close to 0, where the winner is hardest to tell.
template <class Fast>
void expect_winners(GameStore& store, Fast& fast, const std::string& board, ShortGame value) {
    for (const ShortGame base : {store.number(0), -value, store.number(-value.stop(Player::left)),
                                 store.number(-value.stop(Player::right))}) {
        for (const char* extra : {"0", "*", "v", "1/4", "-1", "{1|-2}"}) {
            const ShortGame rest = base + parse_game(store, extra);
            for (const Player player : {Player::left, Player::right}) {
                ASSERT_EQ(fast.wins_moving_first(board, rest, player),
                          (value + rest).wins_moving_first(player))
                    << board << " + " << to_string(rest);
            }
        }
    }
}

template <class Fast>
void expect_naive_values(const std::vector<Rewrite>& moves, const std::vector<BoardShape>& shapes) {
    GameStore store;
    NaiveBoards naive(store, moves);
    Fast shared(store);
    std::mt19937 random(13);
    for (int round = 0; round < 25; ++round) {
        for (const BoardShape& shape : shapes) {
            std::string board;
            for (int cell = 0; cell < shape.rows * shape.columns; ++cell) {
                if (cell > 0 && cell % shape.columns == 0) board += '|';
                board += shape.letters[random() % shape.letters.size()];
            }
            ASSERT_EQ(Fast(store).value(board), naive.value(board)) << board;
            ASSERT_EQ(shared.value(board), naive.value(board)) << board;
            if constexpr (!std::same_as<Fast, ToadsAndFrogs>) {
                Fast searching(store, round % 6);
                expect_winners(store, searching, board, naive.value(board));
            }
        }
    }
}

std::vector<Rewrite> domino_moves() {
    return {{Player::left, true, "..", "##"}, {Player::right, false, "..", "##"}};
}

TEST(Boards, DomineeringMatchesPlainSearch) {
    expect_naive_values<Domineering>(
        domino_moves(), {{4, 4, ".......#"}, {2, 8, ".....#"}, {6, 3, "....#"}, {5, 5, "..#"}});
}

TEST(Boards, ClobberMatchesPlainSearch) {
    std::vector<Rewrite> moves;
    for (const bool down : {false, true}) {
        moves.push_back({Player::left, down, "xo", ".x"});
        moves.push_back({Player::left, down, "ox", "x."});
        moves.push_back({Player::right, down, "ox", ".o"});
        moves.push_back({Player::right, down, "xo", "o."});
    }
    expect_naive_values<Clobber>(moves, {{3, 3, "xoxoxo."}, {1, 11, "xo"}, {5, 2, "xoxo."}});
}

TEST(Boards, ToadsAndFrogsMatchesPlainSearch) {
    expect_naive_values<ToadsAndFrogs>({{Player::left, false, "t.", ".t"},
                                        {Player::left, false, "tf.", ".ft"},
                                        {Player::right, false, ".f", "f."},
                                        {Player::right, false, ".tf", "ft."}},
                                       {{1, 10, "tf."}, {1, 13, "ttff."}, {2, 5, "tf."}});
}

TEST(Boards, RegionsMayFillEitherWord) {
    GameStore store;
    Domineering domineering(store);
    for (const int length : {62, 63, 64, 126}) {
        EXPECT_EQ(domineering.value(std::string(static_cast<std::size_t>(length), '.')),
                  store.number(-length / 2));
    }
    EXPECT_THROW(domineering.value(std::string(200, '.')), ValueTooLarge);
    const std::string corner =
        ".........|..#######|.########|.########|.########|.########|.########|.########|.########";
    EXPECT_EQ(domineering.value(corner), NaiveBoards(store, domino_moves()).value(corner));
    Domineering searching(store, 0);
    expect_winners(store, searching, corner, domineering.value(corner));
    EXPECT_EQ(ToadsAndFrogs(store).value('t' + std::string(63, '.')), store.number(63));
}

TEST(Boards, ARaggedBoardNamesTheRow) {
    GameStore store;
    try {
        Domineering(store).value("..|..|.");
        FAIL();
    } catch (const NotationError& error) {
        EXPECT_STREQ(error.what(), "row 3 has length 1, but row 1 has 2");
    }
    EXPECT_THROW(Clobber(store).value("xo|x#"), NotationError);
    EXPECT_THROW(ToadsAndFrogs(store).value("t.f|"), NotationError);
}

}  // namespace
}  // namespace grundy
