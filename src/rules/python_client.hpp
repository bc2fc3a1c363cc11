// The functions of the Python half that the command calls, but for those of contest_client.hpp.
//
// Each throws as Worker::call does. A `game` is the handle that `open_game` gave, a `name` is a
// GAME as typed, and `words` are `name=value` words of the command line.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grundy/core/outcome.hpp"
#include "rules/move.hpp"
#include "rules/probes.hpp"
#include "rules/worker.hpp"

namespace grundy::app::python {

using Handle = std::int64_t;
using Words = std::vector<std::string>;

// Reading and running the rules: detail/rules.

/// A list of dicts with `name`, `names`, `summary` and `path`.
Value built_in_games(Worker& worker);
/// A dict with the fields of RulesFile.
Value describe_file(Worker& worker, const std::string& name);
/// Of C++ rules, whose values and ranges can then be read. The dicts map names to defaults or None,
/// and `texts` are the names of strings.
void declare_signature(Worker& worker, const std::string& name, const Value& fields,
                       const Value& parameters, const Words& texts);
Value single_values(Worker& worker, const std::string& name, const Words& words);

struct OpenedGame {
    Handle handle = 0;
    Convention convention;
};
OpenedGame open_game(Worker& worker, const std::string& name, const Value& parameters, bool misere);
/// Takes effect before the next call.
void close_game(Worker& worker, Handle game);
std::vector<Value> start(Worker& worker, Handle game, const Value& values);
bool valid(Worker& worker, Handle game, const Value& values);
/// As Game::starts.
std::vector<std::optional<std::vector<Value>>> starts(Worker& worker, Handle game,
                                                      std::span<const Value> values,
                                                      bool checks_valid);
Result result(Worker& worker, Handle game, const Value& position);
std::string show(Worker& worker, Handle game, const Value& position);
std::vector<Move> first_moves(Worker& worker, Handle game, const Value& position, Player mover,
                              std::size_t max_count);
std::vector<Move> more_moves(Worker& worker, Handle game, std::size_t max_count);
// These two bound Python's CPU time and memory, for positions that are far past any search.
std::optional<std::vector<Value>> start_within(Worker& worker, Handle game, const Value& values,
                                               double seconds);
/// True if `visit` has seen every move, and never returned false.
bool visit_moves_within(Worker& worker, Handle game, const Value& position, Player mover,
                        double seconds, const std::function<bool(Move&&)>& visit);
int line_of(Worker& worker, Handle game, const std::string& function);
std::vector<Probe> probes(Worker& worker, Handle game, std::span<const Value> starts, Player mover,
                          ProbeEffort effort);

// Numbered positions: detail/rules/explorer.py. `results` has a byte for each new position.

/// Takes effect before the next call.
void reset_explorer(Worker& worker, Handle game, bool uses_canonical);
struct Interned {
    std::vector<std::uint32_t> ids;
    std::string results;
};
Interned intern(Worker& worker, Handle game, std::span<const Value> positions);
struct Expanded {
    /// How many of the nodes that were asked for it has dealt with. It leaves out a node where the
    /// rules raise, unless that is the first, and one with too many moves.
    std::size_t taken = 0;
    std::vector<std::uint32_t> nodes;  ///< those, and then some that their moves led to
    std::vector<std::uint32_t> ends;   ///< of each one's packed options, in `words`
    std::vector<std::uint32_t> words;
    std::string results;
};
/// After the first node, it goes on for about `spare_words` of options.
Expanded expand(Worker& worker, Handle game, std::span<const std::uint32_t> nodes,
                std::int64_t max_moves, std::int64_t spare_words, bool goes_deeper);
std::vector<Value> positions_of(Worker& worker, Handle game, std::span<const std::uint32_t> ids);
std::int64_t score_of(Worker& worker, Handle game, std::uint32_t id);
Value wide_number(Worker& worker, std::int64_t token);

/// While it lives, `starts`, `intern` and `expand` have half a second of CPU time between them, and
/// little memory. Past that they throw TimeSliceEnded, and the explorer must be reset.
class LimitedCalls {
public:
    explicit LimitedCalls(Worker& worker);
    LimitedCalls(const LimitedCalls&) = delete;
    LimitedCalls& operator=(const LimitedCalls&) = delete;
    ~LimitedCalls();

private:
    Worker& worker_;
};

// The points of a table: detail/rules/sweep.py.

struct Extent {
    std::string name;
    Value low, high;
};
struct TableRanges {
    std::vector<Extent> extents;
    Value first, last;  ///< every name, at the low and the high ends of the ranges
    bool uses_start = false;
};
TableRanges begin_table(Worker& worker, const std::string& name, const Words& words);
/// Points that differ only in the last range.
struct PointRun {
    std::vector<Value> outer;
    Value low;
    std::int64_t length = 0;
};
std::vector<PointRun> more_runs(Worker& worker, std::size_t max_count);
/// A byte for each of up to `count` points, from `values` on along `name`.
std::string valid_run(Worker& worker, Handle game, const Value& values, const std::string& name,
                      std::int64_t count);
std::int64_t wrap_width(Worker& worker, const std::string& name, const std::string& expression,
                        const Value& values);

// Translations: detail/compile.

struct NativeInputs {
    std::string shapes;     ///< all that the translation depends on, but for the rules' text
    std::string constants;  ///< tagged words
    int line = 1;           ///< of `moves`
};
NativeInputs native_inputs(Worker& worker, Handle game, std::span<const Value> starts);
/// C++; or, after a "!", the line and the construct that cannot be compiled.
std::string native_source(Worker& worker, Handle game, std::span<const Value> starts);

// Heap games: detail/rules/heap_code.py and heaps.py.

/// Of `subtract:...`: a list of pairs (first, last), or "squares", "primes" or "fibonacci".
Value subtraction_takes(Worker& worker, const std::string& code);
std::optional<Move> heap_move(Worker& worker, Handle game, const Value& heap, const Value& smaller,
                              const Value& larger);
struct HeapRange {
    Value parameters;
    Value typed;  ///< names to their ranges
    bool endless = false;
};
std::optional<HeapRange> range_of_heaps(Worker& worker, const std::string& name,
                                        const Words& words);

}  // namespace grundy::app::python
