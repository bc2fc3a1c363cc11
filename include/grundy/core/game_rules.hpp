// The concept of a game's rules, as core/game.hpp describes them. A member that has one of the
// names but another form must not be passed over, since the answer would be that of another game.
#pragma once

#include <concepts>
#include <type_traits>

#include "grundy/core/outcome.hpp"

namespace grundy {
namespace detail {

/// Stands for the `visit` that a solver passes.
template <class Position>
struct AnyVisit {
    void operator()(const Position& /*position*/) const {}
    template <class Option>
    void operator()(const Option& /*option*/) const {}
};

template <class Game, class Position = typename Game::Position>
concept ImpartialOptions = requires(const Game& game, const Position& p, AnyVisit<Position> visit) {
    game.for_each_option(p, visit);
};

template <class Game, class Position = typename Game::Position>
concept PartizanOptions = requires(const Game& game, const Position& p, AnyVisit<Position> visit) {
    game.for_each_option(p, Player::left, visit);
};

template <class Game, class Position = typename Game::Position>
concept TakesAMover = requires(Game& game, Position& p, Player mover, AnyVisit<Position> visit) {
    requires requires { game.for_each_option(p, mover, visit); } || requires {
        game.for_each_option(p, 0, visit);
    };
};

template <class Game>
concept HasOptions = PartizanOptions<Game> ||(ImpartialOptions<Game> && !TakesAMover<Game>);

template <class Game>
concept HasResult = requires(const Game& game, const typename Game::Position& p) {
    { game.result(p) } -> std::convertible_to<Result>;
};

template <class Game>
concept HasScore = requires(const Game& game, const typename Game::Position& p) {
    { +game.score(p) } -> std::integral;
};

// A name that two bases have is ambiguous, whatever its type, its overloads or its access. A final
// class cannot be a base, so there the name is tried in the likely ways.
struct OptionalNames {
    int result, score;
};
template <class T>
struct WithOptionalNames : T, OptionalNames {};
template <class T>
concept Derivable = std::is_class_v<T> && !std::is_final_v<T>;

template <class T, class Position>
concept NamesResult = (Derivable<T> && !requires { &WithOptionalNames<T>::result; }) || requires {
    &T::result;
}
|| requires(T& game, Position& p) { game.result(p); }
|| requires(T& game, Position& p, Player mover) { game.result(p, mover); };

template <class T, class Position>
concept NamesScore = (Derivable<T> && !requires { &WithOptionalNames<T>::score; }) || requires {
    &T::score;
}
|| requires(T& game, Position& p) { game.score(p); }
|| requires(T& game, Position& p, Player mover) { game.score(p, mover); };

template <class T>
concept NotCallable = !std::is_function_v<std::remove_pointer_t<T>> && !requires {
    &T::operator();
};

// Rules may keep plain data under these names, such as a table of scores.
template <class Game>
concept ResultIsData = NotCallable<std::remove_cvref_t<decltype(Game::result)>>;
template <class Game>
concept ScoreIsData = NotCallable<std::remove_cvref_t<decltype(Game::score)>>;

template <class Game>
concept ResultFits =
    HasResult<Game> || !NamesResult<Game, typename Game::Position> || ResultIsData<Game>;
template <class Game>
concept ScoreFits =
    HasScore<Game> || !NamesScore<Game, typename Game::Position> || ScoreIsData<Game>;

/// Whether a member takes an integer position in fewer bits than it has. Braces refuse to narrow,
/// and `{}` fits any parameter whose type is not deduced.
template <class Game, class Position = typename Game::Position>
concept NarrowsPosition =
    std::integral<Position> && !std::same_as<Position, bool> &&
    requires(const Game& game, std::make_signed_t<Position> s, std::make_unsigned_t<Position> u,
             Player mover, AnyVisit<Position> visit) {
    requires(
        requires { game.for_each_option({}, visit); } &&
        !requires { game.for_each_option({s}, visit); } &&
        !requires { game.for_each_option({u}, visit); }) ||
        (
            requires { game.for_each_option({}, mover, visit); } &&
            !requires { game.for_each_option({s}, mover, visit); } &&
            !requires { game.for_each_option({u}, mover, visit); }) ||
        (
            requires { game.result({}); } && !requires { game.result({s}); } &&
            !requires { game.result({u}); }) ||
        (
            requires { game.score({}); } && !requires { game.score({s}); } &&
            !requires { game.score({u}); });
};

template <class Game>
concept HasPosition = requires {
    typename Game::Position;
};

}  // namespace detail

/// What `Solver` takes.
template <class Game>
concept GameRules = detail::HasPosition<Game> && detail::HasOptions<Game> &&
    detail::ResultFits<Game> && detail::ScoreFits<Game> && !detail::NarrowsPosition<Game>;

namespace detail {

/// True, or else a compile error that says what to write.
template <class Game>
constexpr bool check_rules() {
    static_assert(HasPosition<Game>, "the rules need 'using Position = ...;'");
    if constexpr (HasPosition<Game>) {
        static_assert(HasOptions<Game>,
                      "write a public 'void for_each_option(const Position&, auto&& visit) const', "
                      "with 'grundy::Player mover' before 'visit' if the players differ; a lambda "
                      "takes the same arguments, and must not be mutable");
        static_assert(ResultFits<Game>,
                      "write a public 'grundy::Result result(const Position&) const', or rename "
                      "the member 'result'");
        static_assert(ScoreFits<Game>,
                      "write a public 'std::int64_t score(const Position&) const', or rename the "
                      "member 'score'");
        static_assert(!NarrowsPosition<Game>,
                      "for_each_option, result or score takes a narrower type than Position");
    }
    return true;
}

}  // namespace detail
}  // namespace grundy
