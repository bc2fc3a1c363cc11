// Makes a C++ file a GAME of the command; docs/cpp-rules.md is the manual.
//
//     GRUNDY_RULES(Name, (fields of the position), (parameters));
//
// `Name` is rules as core/game.hpp describes them. Write the line once, outside any namespace.
#pragma once

#include <cstdint>

#include "grundy/core/game.hpp"
#include "grundy/rules/detail/fields.hpp"
#include "grundy/rules/detail/records.hpp"

#define GRUNDY_RULES(Name, fields, parameters)                                                     \
    struct GrundyRules {                                                                           \
        using Game = Name;                                                                         \
        static_assert(::grundy::detail::check_rules<Game>());                                      \
        using Position = Game::Position;                                                           \
        static constexpr const char* game_name = #Name;                                            \
        GRUNDY_DETAIL_NAMES(Fields, GRUNDY_DETAIL_BARE fields);                                    \
        GRUNDY_DETAIL_NAMES(Parameters, GRUNDY_DETAIL_BARE parameters);                            \
        static void name_every_field_of_the_position(auto& grundy_position, auto&& grundy_visit) { \
            auto& [GRUNDY_DETAIL_BARE fields] = grundy_position;                                   \
            grundy_visit fields;                                                                   \
        }                                                                                          \
    };                                                                                             \
    GRUNDY_DETAIL_EXPORT

// The command defines this when it compiles the file.
#ifndef GRUNDY_DETAIL_EXPORT
#define GRUNDY_DETAIL_EXPORT static_assert(true)
#endif
