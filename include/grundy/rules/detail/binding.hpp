// From words to the structs that GRUNDY_RULES names, and back. `Rules` is the struct that it makes.
#pragma once

#include <stdexcept>

#include "grundy/rules/detail/fields.hpp"
#include "grundy/rules/detail/records.hpp"

namespace grundy::detail {

/// The input of abi::Task::bind or start.
struct GivenValues {
    const abi::Word* at;

    template <class Fallback>
    auto next(const Fallback& fallback) {
        if (*at++ == 0) return fallback();
        decltype(fallback()) value{};
        fields::read(at, value);
        return value;
    }

    /// Leaves those that are not given as they are.
    void operator()(auto&... members) { ((*at++ != 0 ? fields::read(at, members) : void()), ...); }
};

constexpr bool has_several_names(const char* text) {
    return *text != '\0' && (*text == ',' || has_several_names(text + 1));
}

/// Calls `visit` with the fields. A position that is no struct is one field, or a tuple of them.
template <class Rules>
void visit_fields(auto& position, auto&& visit) {
    if constexpr (!fields::Field<typename Rules::Position>) {
        Rules::name_every_field_of_the_position(position, [](auto&...) {});
        Rules::Fields::visit(position, visit);
    } else if constexpr (has_several_names(Rules::Fields::text)) {
        Rules::name_every_field_of_the_position(position, visit);
    } else {
        visit(position);
    }
}

template <class Rules>
void write_position(auto& sink, const typename Rules::Position& position) {
    visit_fields<Rules>(position, [&](const auto&... each) { (fields::write(sink, each), ...); });
}

template <class Rules>
void read_position(const abi::Word* at, typename Rules::Position& position) {
    visit_fields<Rules>(position, [&](auto&... each) { (fields::read(at, each), ...); });
}

template <class Rules, class Position = typename Rules::Position>
Position start_position(GivenValues given) {
    if constexpr (!fields::Field<Position> && Rules::Fields::template in_order<Position>) {
        return *Owned(Rules::Fields::template make<Position>(given));
    } else {
        Position position{};
        visit_fields<Rules>(position, given);
        return position;
    }
}

/// New rules. Parameters are never assigned afterwards, which would leave stale whatever was
/// computed from them.
template <class Rules, class Game = typename Rules::Game>
Game* bound_game(GivenValues given) {
    using Parameters = typename Rules::Parameters;
    if constexpr (Parameters::template in_order<Game>) {
        return Parameters::template make<Game>(given);
    } else {
        const Owned defaults(new Game());
        Game* game = nullptr;
        Parameters::visit(*defaults, [&](auto&... values) {
            constexpr bool constructs =
                !std::is_aggregate_v<Game> && std::is_constructible_v<Game, decltype(values)...>;
            static_assert(constructs,
                          "name the parameters in the order in which the struct declares them; "
                          "they must be public and not static. If it has a constructor or private "
                          "data, a constructor must take the parameters in this order");
            if constexpr (constructs) {
                given(values...);
                game = new Game(values...);
                Parameters::visit(*game, [&](const auto&... stored) {
                    if (((stored == values) && ...)) return;
                    throw std::logic_error("the constructor must store each parameter as given");
                });
            }
        });
        return game;
    }
}

}  // namespace grundy::detail
