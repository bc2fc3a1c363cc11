// What passes between the command and the library that it compiles from a C++ rules file.
//
// Data crosses as words. An integer, bool or char is one word, zigzag coded if it is signed, and a
// 128-bit integer is its low and high words. A string, list or set is its length and its items; a
// set's are sorted. An array or tuple is its items alone. A position is its fields in turn.
#pragma once

#include <cstdint>

namespace grundy::detail::abi {

using Word = std::uint64_t;

/// A type is its Kind, a size, and the types of its items.
enum class Kind : std::uint8_t {
    boolean,
    character,
    signed_integer,    ///< the size is in bits
    unsigned_integer,  ///< the size is in bits
    string,
    list,
    set,
    array,  ///< the size is its length
    tuple,  ///< the size is its length, and each item has a type
};

/// Unless it says otherwise, the input is a position.
enum class Task : std::uint8_t {
    /// No input. Returns Features. Writes the struct's name and then, for the position and for the
    /// parameters: their names as one string, their types as a tuple, and their default values.
    describe,
    /// Reads, for each parameter, 0, or 1 and its value. Returns `misere`, plus twice the winner of
    /// endless play: 0 for nobody, 1 for Left and 2 for Right. Writes every parameter as it reads
    /// them.
    bind,
    start,  ///< reads fields as `bind` reads parameters, and writes the position
    valid,
    result,
    score,
    show,
    canonical,  ///< writes a position
    // A position is written after its number of words. An option is a position, or else a header,
    // the points and the positions of the parts.
    left_options,  ///< after `canonical`
    right_options,
    left_moves,  ///< as the rules make them; each has a header
    right_moves,
};

enum Feature : std::uint16_t {
    partizan = 1,
    splits = 2,
    extra_turns = 4,
    gains = 8,
    has_result = 16,
    has_score = 32,
    has_canonical = 64,
    has_show = 128,
    has_valid = 256,
};

// The low half of a header counts the parts.
inline constexpr Word option_header = Word{1} << 63;
inline constexpr Word option_again = Word{1} << 62;
inline constexpr int line_shift = 32;
inline constexpr Word line_mask = (Word{1} << 30) - 1;

struct Host {
    Word* begin;
    Word* out;
    Word* end;
    bool threw;  ///< if so, the output is what the exception said
    /// Makes more room for output; false if the task must be given up.
    bool (*enlarge)(Host* host);
    /// Does not return. `file` may be null.
    void (*fail)(const char* what, const char* file, std::uint32_t line);
};

using Entry = std::int64_t(Host* host, Task task, const Word* input);

constexpr Word zigzag(std::int64_t number) {
    return static_cast<Word>(number) << 1 ^ static_cast<Word>(number >> 63);
}
constexpr std::int64_t from_zigzag(Word word) {
    return static_cast<std::int64_t>(word >> 1 ^ (0 - (word & 1)));
}

}  // namespace grundy::detail::abi
