#include "rules/unchecked_lowering.hpp"

#include "rules/python_game.hpp"
#include "term/encoding.hpp"

namespace grundy::app {

Value lower_heap_moves(const Game& game) {
    return game.worker().call("lower.unchecked:heap_moves", {python_handle(game)});
}

Value lower_array_moves(const Game& game, const Value& starts,
                        const std::vector<std::string>& symbolic) {
    return game.worker().call("lower.unchecked:array_moves",
                              {python_handle(game), starts, symbolic});
}

GuardedGame read_lowered(const Value& lowered) {
    if (lowered.kind() == Value::Kind::string) throw Unsupported(lowered.text());
    const TermReader reader(lowered);
    return reader.game(reader.content());
}

}  // namespace grundy::app
