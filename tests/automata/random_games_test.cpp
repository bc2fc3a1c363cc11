// Whatever is proved of a random game agrees with a search. $GRUNDY_RANDOM_GAMES sets how many.
#include "asking.hpp"
#include "domain/random.hpp"

namespace grundy::app {
namespace {

using Texts = std::vector<std::string>;

/// A guard, a loop and the next value of one name; the other may stay, fall or count.
std::string random_move(Random& random, const Texts& names, bool splits) {
    const std::size_t place = random.below(std::ssize(names));
    const std::int64_t k = random.between(1, 5);
    const std::int64_t c = random.choice({2, 3, 7, 30, 90});
    const std::int64_t step = random.between(1, 3);
    Texts guards{"True",       "True",      "{x} % ({k} + 1) != {k} // 2",
                 "{x} != {c}", "{x} > {c}", "{x} < {c}"};
    if (names.size() == 2) guards.insert(guards.end(), {"{y} % 2", "{x} > {y}"});
    const std::string guard = random.choice(guards);
    std::vector<Texts> ways(4, Texts{"[0]", "{x} - {k}"});
    ways.insert(
        ways.end(),
        {Texts{"range(1, {k} + 1)", "{x} - t"}, Texts{"range({k}, {x} + 1, {step})", "{x} - t"},
         Texts{"range(1, {x} // ({k} + 1) + 1)", "{x} - t"}, Texts{"[0]", "{x} // ({step} + 1)"},
         Texts{"[0]", "max({x} - {k}, 0)"}});
    const Texts way = random.choice(ways);
    Texts after(names.size(), random.choice({"{y}", "{y}", "max({y} - 1, 0)", "({y} + 1) % 3"}));
    after[place] = way[1];
    std::string loop = way[0];
    std::string position = fmt::format("{}", fmt::join(after, ", "));
    if (splits && random.chance(0.5)) {
        loop = "range({step} - 1, {x} - {k})";
        position = "split(t, {x} - {k} - t)";
    } else if (!splits && random.chance(0.1)) {
        position = "again((" + position + "))";
    }
    const std::string text = "    for t in " + loop + ":\n        if " + guard +
                             " and 0 <= " + way[1] + " < {x}:\n            yield " + position +
                             "\n";
    return fmt::format(fmt::runtime(text), fmt::arg("x", names[place]),
                       fmt::arg("y", names[names.size() - 1 - place]), fmt::arg("k", k),
                       fmt::arg("c", c), fmt::arg("step", step));
}

class RandomGames : public Asking {
protected:
    LawQuestion random_question(std::uint64_t seed) {
        Random random(seed);
        const Texts names = random.below(3) == 0 ? Texts{"n", "m"} : Texts{"n"};
        const bool splits = names.size() == 1 && random.chance(0.3);
        const bool partizan = !splits && random.chance(0.2);
        std::string text = "from grundy import again, split\n";
        for (const std::string& function :
             partizan ? Texts{"left_moves", "right_moves"} : Texts{"moves"}) {
            text += fmt::format("def {}({}):\n", function, fmt::join(names, ", "));
            for (auto i = random.between(1, 3); i > 0; --i)
                text += random_move(random, names, splits);
        }
        if (!splits && random.chance(0.25)) {
            const std::string answer = random.choice({"win", "loss", "draw", "left"});
            text += fmt::format("def result({}):\n    return '{}' if {} else None\n",
                                fmt::join(names, ", "), answer,
                                random.choice({"n == 2", "n % 11 == 7", "n == 40"}));
        }
        std::string words = random.choice({"", "--first=right "});
        if (!splits && random.chance(0.25)) words += "--misere ";
        if (random.chance(0.2)) words += "--outcome-only ";
        for (const std::string& name : names) {
            words += fmt::format("{}={}.. ", name, random.choice({0, 1, 4}));
        }
        return ask(text, words);
    }
};

TEST_F(RandomGames, AgreeWithASearch) {
    const char* const given = std::getenv("GRUNDY_RANDOM_GAMES");
    const int count = given != nullptr ? std::stoi(given) : 16;
    int proved = 0;
    for (int seed = 0; seed < count; ++seed) {
        const LawQuestion question = random_question(seed);
        SCOPED_TRACE(fmt::format("seed {}\n{}", seed, question.rules().source));
        const Value::Items all = points_below(question, question.spans.size() == 1 ? 330 : 36);
        Value::Items chosen;
        for (std::size_t i = 0; i < all.size(); i += i < 20 ? 1 : 13) chosen.push_back(all[i]);
        for (const auto find : {periodic::find, automata::find}) {
            const std::optional<Law> law = find(question);
            if (!law) continue;
            ++proved;
            expect_agrees_with_search(question, *law, chosen);
        }
    }
    EXPECT_GT(proved, count / 2);
}

}  // namespace
}  // namespace grundy::app
