// README.md credits the published values.
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>
#include <string>

#include "grundy/partizan/boards.hpp"
#include "grundy/partizan/parse.hpp"
#include "naive.hpp"

namespace grundy {
namespace {

using PublishedRow = std::map<std::string, std::string>;

std::vector<PublishedRow> published_rows(const std::string& name) {
    std::ifstream file(GRUNDY_TESTS_DIR "/partizan/" + name);
    std::vector<std::string> header;
    std::vector<PublishedRow> rows;
    for (std::string line; std::getline(file, line);) {
        std::istringstream cells(line);
        PublishedRow row;
        for (std::string cell; std::getline(cells, cell, '\t');) {
            if (line.ends_with("\tnote")) {
                header.push_back(cell);
            } else {
                row.emplace(header.at(row.size()), cell);
            }
        }
        if (!row.empty()) rows.push_back(row);
    }
    return rows;
}

std::string sorted_letters(std::string text) {
    std::ranges::sort(text);
    return text;
}

void expect_published(GameStore& store, ShortGame game, const PublishedRow& row) {
    const std::string& property = row.at("property");
    const std::string& value = row.at("value");
    if (property == "canonical" || property == "equals") {
        EXPECT_EQ(game, parse_game(store, value));
        if (row.at("source") == "cgsuite") {  // the same text, up to the order of options
            EXPECT_EQ(sorted_letters(to_string(game)), sorted_letters(value));
        }
    } else if (property == "outcome") {
        EXPECT_EQ(to_string(game.outcome()), value);
    } else if (property == "birthday") {
        EXPECT_EQ(std::to_string(game.birthday()), value);
    } else if (property == "compare") {
        const ShortGame other = parse_game(store, row.at("argument"));
        EXPECT_EQ(game == other ? "=" : game < other ? "<" : game > other ? ">" : "||", value);
    } else {
        const std::string more = property == "heat" ? "," + row.at("argument") : "";
        EXPECT_EQ(parse_game(store, property + "(g" + more + ")", {{"g", game}}),
                  parse_game(store, value));
    }
}

TEST(Published, Expressions) {
    GameStore store;
    const std::vector<PublishedRow> rows = published_rows("expressions.tsv");
    ASSERT_GT(rows.size(), 140U);
    for (const PublishedRow& row : rows) {
        SCOPED_TRACE(row.at("property") + " of " + row.at("expression"));
        expect_published(store, parse_game(store, row.at("expression")), row);
    }
}

TEST(Published, Positions) {
    GameStore store;
    Domineering domineering(store);
    Clobber clobber(store);
    ToadsAndFrogs toads(store);
    const std::vector<PublishedRow> rows = published_rows("positions.tsv");
    ASSERT_GT(rows.size(), 100U);
    for (const PublishedRow& row : rows) {
        const std::string& game = row.at("game");
        const std::string& board = row.at("position");
        SCOPED_TRACE(row.at("property") + " of " + board);
        expect_published(store,
                         game == "domineering" ? domineering.value(board)
                         : game == "clobber"   ? clobber.value(board)
                                               : toads.value(board),
                         row);
    }
}

template <class Boards>
std::string searched_outcome(const std::string& board) {
    GameStore store;
    Boards boards(store);
    const bool left = boards.wins_moving_first(board, store.number(0), Player::left);
    const bool right = boards.wins_moving_first(board, store.number(0), Player::right);
    return left == right ? (left ? "N" : "P") : (left ? "L" : "R");
}

TEST(Published, OutcomesOfLargeBoards) {
    const std::vector<PublishedRow> rows = published_rows("outcomes.tsv");
    ASSERT_GT(rows.size(), 20U);
    for (const PublishedRow& row : rows) {
        const auto search =
            row.at("game") == "clobber" ? searched_outcome<Clobber> : searched_outcome<Domineering>;
        EXPECT_EQ(search(row.at("position")), row.at("value")) << row.at("position");
    }
}

}  // namespace
}  // namespace grundy
