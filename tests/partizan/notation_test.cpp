#include <gtest/gtest.h>

#include <string>

#include "grundy/partizan/parse.hpp"
#include "naive.hpp"

namespace grundy {
namespace {

std::string reprinted(const std::string& text) {
    GameStore store;
    return to_string(parse_game(store, text));
}

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += text;
    return all;
}

TEST(Notation, PrintsEachKindOfGameAsItIsWritten) {
    for (const char* text : {"0",
                             "-7",
                             "5/8",
                             "*",
                             "*2",
                             "vv",
                             "^3",
                             "-5/4^3*2",
                             "1v",
                             "+-5",
                             "+-1/2",
                             "+-(5*)",
                             "+-{7|5}",
                             "+-^^",
                             "+-(1Tiny(1))",
                             "{4|2}",
                             "5Tiny(3)",
                             "-1Miny(1*)",
                             "{7||5|4}",
                             "{0|^<2>}",
                             "{9|8||7|||6||||5}",
                             "{10|{9|8||7|||6||||5}}",
                             "{3|+-1}",
                             "+-{1,{3|0}}"}) {
        EXPECT_EQ(reprinted(text), text);
    }
}

TEST(Notation, ReadsSignsAndSpacing) {
    const std::pair<const char*, const char*> cases[] = {{"-1*", "-1*"},
                                                         {"-1^", "-1^"},
                                                         {"-(1^)", "-1v"},
                                                         {"3-2^", "1v"},
                                                         {"--1", "1"},
                                                         {"-^", "v"},
                                                         {"1+-2", "{3|-1}"},
                                                         {"1 + -2", "-1"},
                                                         {"+--1", "0"},
                                                         {"3/6", "1/2"},
                                                         {"^^^", "^3"},
                                                         {"*0", "0"},
                                                         {"{|}", "0"},
                                                         {"{0||0|}", "1/2"},
                                                         {"^[1]", "^"},
                                                         {"^<1>", "^"},
                                                         {"+-{}", "0"},
                                                         {"+-{3,1}", "+-3"},
                                                         {"\t{ 1 , 2 | }\r\n", "3"}};
    for (const auto& [text, value] : cases) EXPECT_EQ(reprinted(text), value) << text;
}

TEST(Notation, AbbreviatesPowersOfUpWithAnyNumberAndStar) {
    for (const std::string number : {"", "-3/2"}) {
        for (const char* power : {"^<2>", "v<3>", "^<6>", "^[2]", "v[3]", "^[6]"}) {
            for (const char* star : {"", "*", "*2", "*3", "*6"}) {
                const std::string text = number + power + star;
                EXPECT_EQ(reprinted(text), text);
            }
        }
    }
    EXPECT_EQ(reprinted("^ + ^<2> + ^<3> + ^<4>"), "^[4]");
    EXPECT_EQ(reprinted("v[1000]"), "v[1000]");
    EXPECT_EQ(reprinted("^<1000>"), "^<1000>");
}

TEST(Notation, ReadsBackWhateverItPrintsInAnyStore) {
    GameStore store;
    std::vector<ShortGame> games = varied_games(store, 9, 500);
    for (const bool all_small : {false, true}) {
        for (const ShortGame game : Forest(store, 10, 500, 6, all_small).values)
            games.push_back(game);
    }
    for (std::size_t i = 1; i < games.size(); ++i) {
        for (const ShortGame game :
             {games[i], store.game({games[i]}, {-games[i]}), games[i] + games[i - 1]}) {
            const std::string text = to_string(game);
            ASSERT_EQ(parse_game(store, text), game);
            if (i % 8 == 0) {
                ASSERT_EQ(reprinted(text), text);
            }
        }
    }
}

TEST(Notation, PointsAtTheFault) {
    const std::pair<const char*, std::size_t> cases[] = {{"", 0},
                                                         {"1 2", 2},
                                                         {"{1|0", 4},
                                                         {"{7|5|4}", 4},
                                                         {"{1}", 2},
                                                         {"{1,|0}", 3},
                                                         {"1/3", 0},
                                                         {"1/0", 2},
                                                         {"0.5", 1},
                                                         {"1+", 2},
                                                         {"(1))", 3},
                                                         {"x", 0},
                                                         {"^[0]", 2},
                                                         {"^<1001>", 2},
                                                         {"**", 1},
                                                         {"cool(*)", 6},
                                                         {"Tiny 1", 5},
                                                         {"cool(1, -1)", 8},
                                                         {"1value", 1},
                                                         {"cool(1,*)", 7},
                                                         {"1|0", 1},
                                                         {"^<>", 2},
                                                         {"4611686018427387904", 0},
                                                         {"*9999999999999999999", 1}};
    for (const auto& [text, offset] : cases) {
        try {
            ADD_FAILURE() << text << " was read as " << reprinted(text);
        } catch (const NotationError& error) {
            EXPECT_EQ(error.offset(), offset) << text << ": " << error.what();
        }
    }
}

TEST(Notation, LimitsNestingButNotLength) {
    EXPECT_EQ(reprinted(repeated("{", 500) + repeated("|}", 500)), "499");
    EXPECT_EQ(reprinted(repeated("mean(", 500) + "1" + repeated(")", 500)), "1");
    for (const char* opening : {"(", "{", "+-", "Tiny(", "+-{", "-("}) {
        EXPECT_THROW(reprinted(repeated(opening, 100'000)), NotationError) << opening;
    }
    EXPECT_THROW(reprinted(repeated("(", 501) + "1" + repeated(")", 501)), NotationError);
    EXPECT_EQ(reprinted(repeated("-", 100'000) + "1" + repeated("+1", 9'999)), "10000");
}

TEST(Notation, PrintsNothingTooDeepToRead) {
    GameStore store;
    ShortGame game = store.number(0);
    for (int i = 1; i <= 2000; ++i) game = store.game({store.number(2 * i)}, {game});
    EXPECT_EQ(parse_game(store, to_string(game)), game);
    EXPECT_THROW(to_string(store.game({store.number(5000)}, {game})), ValueTooLarge);
}

TEST(Notation, SurvivesMutatedExpressions) {
    const std::vector<std::string> tokens{"{",
                                          "}",
                                          "|",
                                          "||",
                                          ",",
                                          "(",
                                          ")",
                                          "+",
                                          "-",
                                          "+-",
                                          "*",
                                          "^",
                                          "v",
                                          "<",
                                          ">",
                                          "[",
                                          "]",
                                          "/",
                                          "0",
                                          "1",
                                          "2",
                                          " ",
                                          "Tiny(",
                                          "cool(",
                                          "heat(",
                                          "\xE2",
                                          std::string(1, '\0'),
                                          "4611686018427387903"};
    GameStore store;
    std::mt19937 random(11);
    int accepted = 0;
    for (const ShortGame seed : varied_games(store, 12, 4000)) {
        std::string text = to_string(seed);
        for (auto edits = 1 + random() % 2; edits > 0; --edits) {
            text.replace(random() % (text.size() + 1), random() % 2,
                         tokens[random() % tokens.size()]);
        }
        try {
            const ShortGame game = parse_game(store, text);
            ASSERT_EQ(parse_game(store, to_string(game)), game) << text;
            ++accepted;
        } catch (const NotationError& error) {
            ASSERT_LE(error.offset(), text.size());
        } catch (const ValueTooLarge&) {
            continue;
        }
    }
    EXPECT_GT(accepted, 200);
}

}  // namespace
}  // namespace grundy
