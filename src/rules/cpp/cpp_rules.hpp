// A C++ rules file, compiled; docs/cpp-rules.md says what it may hold.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rules/cpp/field_type.hpp"
#include "rules/game.hpp"

namespace grundy::app {

/// The fields of a position, or the parameters.
struct Members {
    /// The input of abi::Task::bind or start, from the command line's values. Throws BadInput.
    [[nodiscard]] std::vector<abi::Word> given_in(const Value& values,
                                                  const std::string& path) const;

    std::vector<std::string> names;
    FieldType type;  ///< a tuple
    Value defaults;  ///< a tuple, with None for each that must be given
};

struct CppRules {
    [[nodiscard]] bool has(abi::Feature feature) const { return (features & feature) != 0; }
    /// Of a field or a parameter; None if it has none.
    [[nodiscard]] Value default_of(const std::string& member) const;

    std::string path;
    std::string library;  ///< the bytes of the shared object
    std::string name;     ///< of the struct
    Members fields;
    Members parameters;
    std::int64_t features = 0;
};

/// Whether a GAME is the path of a C++ file.
bool names_cpp_rules(const std::string& game);

/// Fills in `file` from its `name`, and tells the worker the names for which to read the command
/// line. Throws BadInput and LimitReached.
void read_cpp_rules(Worker& worker, RulesFile& file);

}  // namespace grundy::app
