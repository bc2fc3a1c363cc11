// The members that only the command reads: canonical, show, valid, misere and endless.
#pragma once

#include <string>
#include <type_traits>

#include "grundy/core/game_rules.hpp"

namespace grundy::detail {

template <class Game, class Position = typename Game::Position>
concept HasCanonical = requires(const Game& game, const Position& p) {
    { game.canonical(p) } -> std::convertible_to<Position>;
};
template <class Game, class Position = typename Game::Position>
concept HasShow = requires(const Game& game, const Position& p) {
    { game.show(p) } -> std::convertible_to<std::string>;
};
template <class Game, class Position = typename Game::Position>
concept HasValid = requires(const Game& game, const Position& p) {
    { game.valid(p) } -> std::same_as<bool>;
};

// As with OptionalNames, a name that the rules have in any form is ambiguous here.
struct ConventionNames {
    int misere, endless, convention;
};
template <class Game>
struct WithConventionNames : std::conditional_t<Derivable<Game>, Game, OptionalNames>,
                             ConventionNames {};

template <class Game>
Convention convention_of(const Game& game) {
    using Names = WithConventionNames<Game>;
    Convention convention;
    if constexpr (requires { convention = game.convention; }) {
        convention = game.convention;
    } else {
        static_assert(
            requires { &Names::convention; },
            "write a public 'grundy::Convention convention', or rename the member");
    }
    if constexpr (requires { requires std::is_integral_v<decltype(Game::misere)>; }) {
        convention.misere = convention.misere || game.misere != 0;
    } else {
        static_assert(
            requires { &Names::misere; },
            "write a public 'bool misere = true;', or rename the member");
    }
    if constexpr (requires { convention.endless = game.endless; }) {
        convention.endless = game.endless;
    } else {
        static_assert(
            requires { &Names::endless; },
            "write a public 'grundy::Player endless = ...;', or rename the member");
    }
    return convention;
}

/// True, or else a compile error that says what to write.
template <class Game, class Position = typename Game::Position>
constexpr bool check_optional_members() {
    static_assert(
        HasCanonical<Game> || !requires(Game & game, Position & p) { game.canonical(p); },
        "write 'Position canonical(const Position&) const', or rename the member");
    static_assert(
        HasShow<Game> || !requires(Game & game, Position & p) { game.show(p); },
        "write 'std::string show(const Position&) const', or rename the member");
    static_assert(
        HasValid<Game> || !requires(Game & game, Position & p) { game.valid(p); },
        "write 'bool valid(const Position&) const', or rename the member");
    static_assert(
        !requires { requires std::is_member_function_pointer_v<decltype(&Game::start)>; },
        "C++ rules have no 'start': give the fields start values, or rename the member");
    static_assert(
        !requires { &Game::judge_input; } && !requires { &Game::judge_answers; } &&
            !requires { &Game::judge_output; },
        "C++ rules have no judge_input, judge_answers or judge_output: use --input and --answers");
    return true;
}

}  // namespace grundy::detail
