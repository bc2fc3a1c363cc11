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
    void operator()(auto&... members) {
        ((*at++ != 0 ? (++present, fields::read(at, members)) : void(++absent)), ...);
    }

    int present = 0;
    int absent = 0;
};

/// Lends its members' types to a visitor, without running a constructor that may change globals.
template <class Game>
union Unbuilt {
    Unbuilt() {}   // NOLINT(modernize-use-equals-default): that would be deleted
    ~Unbuilt() {}  // NOLINT(modernize-use-equals-default)
    Game game;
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
        if (given.present > 0 && given.absent > 0) {
            throw std::invalid_argument(
                "give every field; a default can follow the other fields only if Position has no "
                "constructor and no C array, and GRUNDY_RULES names its fields in order");
        }
        return position;
    }
}

/// New rules. Parameters are never assigned afterwards, which would leave stale whatever was
/// computed from them. If all are given, no other rules are built on the way.
template <class Rules, class Game = typename Rules::Game>
Game* bound_game(GivenValues given) {
    using Parameters = typename Rules::Parameters;
    if constexpr (Parameters::template in_order<Game>) {
        return Parameters::template make<Game>(given);
    } else {
        const Owned unbuilt(new Unbuilt<Game>);
        Game* game = nullptr;
        const auto build = [&](auto... values) {
            constexpr bool constructs =
                !std::is_aggregate_v<Game> && std::is_constructible_v<Game, decltype(values)&...>;
            static_assert(constructs,
                          "name the parameters in the order in which the struct declares them; "
                          "they must be public and not static. If it has a constructor or private "
                          "data, a constructor must take the parameters in this order");
            if constexpr (constructs) {
                GivenValues counted = given;
                counted(values...);
                if (counted.absent > 0) {
                    Parameters::visit(*Owned(new Game()),
                                      [&](const auto&... defaults) { ((values = defaults), ...); });
                    given(values...);
                }
                game = new Game(values...);
                Parameters::visit(*game, [&](const auto&... stored) {
                    if (((stored == values) && ...)) return;
                    throw std::logic_error("the constructor must store each parameter as given");
                });
            }
        };
        Parameters::visit(unbuilt->game,
                          [&]<class... T>(T&...) { build(std::remove_cv_t<T>{}...); });
        return game;
    }
}

}  // namespace grundy::detail
