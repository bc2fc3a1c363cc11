// How a game states its rules. It needs a `Position` type and one of
//
//     void for_each_option(const Position&, auto&& visit) const
//     void for_each_option(const Position&, grundy::Player mover, auto&& visit) const
//
// which calls `visit` with each position that one move can leave, or with `split`, `again` or
// `gain` of such. It may also have
//
//     grundy::Result result(const Position&) const     whether the game ends here
//     std::int64_t score(const Position&) const        added when the mover has no move
//
// `GameRules` is this as a concept. A member of one of these names in another form does not
// compile.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <ranges>
#include <type_traits>
#include <utility>

#include "grundy/core/game_rules.hpp"

namespace grundy {
namespace detail {

template <class Parts>
struct SplitOption {
    Parts parts;
};

template <class Inner>
struct AgainOption {
    Inner inner;
};

template <class Inner>
struct GainOption {
    std::int64_t points;
    Inner inner;
};

/// A game made of a callable.
template <class P, class Moves>
struct CallableGame {
    using Position = P;
    Moves moves;

    template <class... Arguments>
    requires std::invocable<const Moves&, Arguments...>
    void for_each_option(Arguments&&... arguments) const {
        moves(std::forward<Arguments>(arguments)...);
    }
};

}  // namespace detail

/// The position falls into these independent parts.
template <class Position, std::convertible_to<Position>... Rest>
auto split(Position first, Rest... rest) {
    using Parts = std::array<Position, 1 + sizeof...(Rest)>;
    return detail::SplitOption<Parts>{{std::move(first), Position(std::move(rest))...}};
}

/// The position falls into the parts that a container holds, which may be none.
template <std::ranges::input_range Parts>
auto split_into(Parts parts) {
    return detail::SplitOption<Parts>{std::move(parts)};
}

/// The same player moves again. `next` is a position or a split.
template <class Next>
auto again(Next next) {
    return detail::AgainOption<Next>{std::move(next)};
}

/// The mover gains points. `next` is a position, a split or an `again`.
template <class Next>
auto gain(std::int64_t points, Next next) {
    return detail::GainOption<Next>{points, std::move(next)};
}

/// The rules whose `for_each_option` is `moves`, such as a lambda `(Position, auto&& visit)`.
template <class Position, class Moves>
auto rules(Moves moves) {
    static_assert(!detail::NamesResult<Moves, Position> && !detail::NamesScore<Moves, Position>,
                  "grundy::rules takes only the moves; rules with a result or a score are a struct "
                  "with for_each_option");
    return detail::CallableGame<Position, Moves>{std::move(moves)};
}

}  // namespace grundy
