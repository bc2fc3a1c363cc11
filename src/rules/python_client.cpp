#include "rules/python_client.hpp"

#include <cstring>

namespace grundy::app::python {
namespace {

/// From `(parts, again, points)`, perhaps followed by the line and the choice.
Move move_from(const Value& row) {
    Move move{row.at(0).items(), row.at(1).boolean(), row.at(2)};
    if (row.items().size() > 3) {
        move.line = static_cast<int>(row.at(3).integer());
        move.choice = row.at(4);
    }
    return move;
}

template <class Read>
auto each_of(const Value& rows, const Read& read) {
    std::vector<decltype(read(rows))> all;
    all.reserve(rows.items().size());
    for (const Value& row : rows.items()) all.push_back(read(row));
    return all;
}

Value tuple_of(std::span<const Value> values) {
    return Value::tuple({values.begin(), values.end()});
}

/// See LimitedCalls.
Value unless_cut_short(Value reply) {
    if (reply.is_none()) throw TimeSliceEnded();
    return reply;
}

Value bytes_of(std::span<const std::uint32_t> words) {
    return Value::bytes({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
}

std::vector<std::uint32_t> words_in(const Value& bytes) {
    std::vector<std::uint32_t> words(bytes.text().size() / sizeof(std::uint32_t));
    if (!words.empty()) std::memcpy(words.data(), bytes.text().data(), bytes.text().size());
    return words;
}

}  // namespace

Value built_in_games(Worker& worker) { return worker.call("rules.catalog:summaries", {}); }

Value describe_file(Worker& worker, const std::string& name) {
    return worker.call("rules.session:describe", {name});
}

void declare_signature(Worker& worker, const std::string& name, const Value& fields,
                       const Value& parameters, const Words& texts) {
    worker.call("rules.signature:declare", {name, fields, parameters, texts});
}

Value single_values(Worker& worker, const std::string& name, const Words& words) {
    return worker.call("rules.session:single_values", {name, words});
}

OpenedGame open_game(Worker& worker, const std::string& name, const Value& parameters,
                     bool misere) {
    const Value reply = worker.call("rules.session:open_game", {name, parameters, misere});
    OpenedGame opened{reply.at(0).integer(), {reply.at(1).boolean()}};
    if (const std::string& endless = reply.at(2).text(); endless != "draw") {
        opened.convention.endless = endless == "left" ? Player::left : Player::right;
    }
    return opened;
}

void close_game(Worker& worker, Handle game) {
    worker.call_later("rules.session:close_game", {game});
}

std::vector<Value> start(Worker& worker, Handle game, const Value& values) {
    return worker.call("rules.session:start", {game, values}).items();
}

bool valid(Worker& worker, Handle game, const Value& values) {
    return worker.call("rules.session:valid", {game, values}).boolean();
}

std::vector<std::optional<std::vector<Value>>> starts(Worker& worker, Handle game,
                                                      std::span<const Value> values,
                                                      bool checks_valid) {
    return each_of(unless_cut_short(
                       worker.call("rules.session:starts", {game, tuple_of(values), checks_valid})),
                   [](const Value& parts) {
                       return parts.is_none() ? std::nullopt : std::optional(parts.items());
                   });
}

Result result(Worker& worker, Handle game, const Value& position) {
    return static_cast<Result>(worker.call("rules.session:result", {game, position}).integer());
}

std::string show(Worker& worker, Handle game, const Value& position) {
    return worker.call("rules.session:show", {game, position}).text();
}

std::vector<Move> first_moves(Worker& worker, Handle game, const Value& position, Player mover,
                              std::size_t max_count) {
    return each_of(worker.call("rules.session:first_moves",
                               {game, position, static_cast<int>(mover), max_count}),
                   move_from);
}

std::vector<Move> more_moves(Worker& worker, Handle game, std::size_t max_count) {
    return each_of(worker.call("rules.session:more_moves", {game, max_count}), move_from);
}

std::optional<std::vector<Value>> start_within(Worker& worker, Handle game, const Value& values,
                                               double seconds) {
    const Value parts = worker.call("rules.far_positions:start", {game, values, Value(seconds)});
    return parts.is_none() ? std::nullopt : std::optional(parts.items());
}

bool visit_moves_within(Worker& worker, Handle game, const Value& position, Player mover,
                        double seconds, const std::function<bool(Move&&)>& visit) {
    const double end = worker.cpu_seconds() + seconds;
    worker.call("rules.session:first_moves", {game, position, static_cast<int>(mover), 0});
    for (std::size_t count = 1;; count = std::min<std::size_t>(2 * count, 1024)) {
        const double left = end - worker.cpu_seconds();
        if (left <= 0) return false;
        const Value reply =
            worker.call("rules.far_positions:more_moves", {game, count, Value(left)});
        for (const Value& row : reply.at(0).items()) {
            if (!visit(move_from(row))) return false;
        }
        if (reply.at(1).boolean()) return false;
        if (reply.at(0).items().size() < count) return true;
    }
}

int line_of(Worker& worker, Handle game, const std::string& function) {
    return static_cast<int>(worker.call("check.calls:line_of", {game, function}).integer());
}

std::vector<Probe> probes(Worker& worker, Handle game, std::span<const Value> starts, Player mover,
                          ProbeEffort effort) {
    const Value rows = worker.call(
        "check.calls:probes", {game, tuple_of(starts), static_cast<int>(mover), effort.start_moves,
                               effort.reachable_moves, effort.branch_steps});
    return each_of(rows, [](const Value& row) {
        return Probe{.position = row.at("position"),
                     .mover = static_cast<Player>(row.at("player").integer()),
                     .reachable = row.at("reachable").boolean(),
                     .raises = row.at("raises").boolean(),
                     .result = static_cast<Result>(row.at("result").integer()),
                     .score = row.at("score"),
                     .canonical = row.at("canonical"),
                     .moves = each_of(row.at("options"), move_from)};
    });
}

LimitedCalls::LimitedCalls(Worker& worker) : worker_(worker) {
    worker.call_later("rules.session:limit_calls", {true});
}

LimitedCalls::~LimitedCalls() {
    try {
        worker_.call_later("rules.session:limit_calls", {false});
    } catch (...) {
        // Out of memory: later calls are cut short too, and answer nothing.
    }
}

void reset_explorer(Worker& worker, Handle game, bool uses_canonical) {
    worker.call_later("rules.session:reset_explorer", {game, uses_canonical});
}

Interned intern(Worker& worker, Handle game, std::span<const Value> positions) {
    const Value reply =
        unless_cut_short(worker.call("rules.session:intern", {game, tuple_of(positions)}));
    return {words_in(reply.at(0)), reply.at(1).text()};
}

Expanded expand(Worker& worker, Handle game, std::span<const std::uint32_t> nodes,
                std::int64_t max_moves, std::int64_t spare_words, bool goes_deeper) {
    const Value reply = unless_cut_short(worker.call(
        "rules.session:expand", {game, bytes_of(nodes), max_moves, spare_words, goes_deeper}));
    return {static_cast<std::size_t>(reply.at(0).integer()), words_in(reply.at(1)),
            words_in(reply.at(2)), words_in(reply.at(3)), reply.at(4).text()};
}

std::vector<Value> positions_of(Worker& worker, Handle game, std::span<const std::uint32_t> ids) {
    return worker.call("rules.session:positions_of", {game, bytes_of(ids)}).items();
}

std::int64_t score_of(Worker& worker, Handle game, std::uint32_t id) {
    return unless_cut_short(worker.call("rules.session:score_of", {game, id})).integer();
}

Value wide_number(Worker& worker, std::int64_t token) {
    return worker.call("rules.session:wide_number", {token});
}

TableRanges begin_table(Worker& worker, const std::string& name, const Words& words) {
    const Value reply = worker.call("rules.sweep:begin", {name, words});
    TableRanges ranges{{}, reply.at("first"), reply.at("last"), reply.at("uses_start").boolean()};
    for (const std::string& ranged : reply.at("ranged").texts()) {
        const Value& ends = reply.at("extents").at(ranges.extents.size());
        ranges.extents.push_back({ranged, ends.at(0), ends.at(1)});
    }
    return ranges;
}

std::vector<PointRun> more_runs(Worker& worker, std::size_t max_count) {
    return each_of(worker.call("rules.sweep:more_runs", {max_count}), [](const Value& row) {
        return PointRun{row.at(0).items(), row.at(1), row.at(2).integer()};
    });
}

std::string valid_run(Worker& worker, Handle game, const Value& values, const std::string& name,
                      std::int64_t count) {
    return worker.call("rules.sweep:valid_run", {game, values, name, count}).text();
}

std::int64_t wrap_width(Worker& worker, const std::string& name, const std::string& expression,
                        const Value& values) {
    return worker.call("rules.sweep:wrap_width", {name, expression, values}).integer();
}

NativeInputs native_inputs(Worker& worker, Handle game, std::span<const Value> starts) {
    const Value reply = worker.call("compile.inputs:describe", {game, tuple_of(starts)});
    return {reply.at(0).text(), reply.at(1).text(), static_cast<int>(reply.at(2).integer())};
}

std::string native_source(Worker& worker, Handle game, std::span<const Value> starts) {
    return worker.call("compile.translate:translate", {game, tuple_of(starts)}).text();
}

Value subtraction_takes(Worker& worker, const std::string& code) {
    return worker.call("rules.heap_code:subtraction_takes", {code});
}

std::optional<Move> heap_move(Worker& worker, Handle game, const Value& heap, const Value& smaller,
                              const Value& larger) {
    const Value reply = worker.call("rules.heaps:move_in_words", {game, heap, smaller, larger});
    return reply.is_none() ? std::nullopt : std::optional(move_from(reply));
}

std::optional<HeapRange> range_of_heaps(Worker& worker, const std::string& name,
                                        const Words& words) {
    const Value reply = worker.call("rules.heaps:range_of_heaps", {name, words});
    if (reply.is_none()) return std::nullopt;
    return HeapRange{reply.at("parameters"), reply.at("typed"), reply.at("endless").boolean()};
}

}  // namespace grundy::app::python
