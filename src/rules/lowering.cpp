#include "rules/lowering.hpp"

#include "rules/python_game.hpp"
#include "term/encoding.hpp"

namespace grundy::app {
namespace {

template <class Content>
Value message_of(const Content& content) {
    TermWriter writer;
    Value written = writer.write(content);
    return writer.with_table(std::move(written));
}

TermReader lowered(Worker& worker, const std::string& function, Value::Items arguments) {
    Value reply = worker.call("lower.session:" + function, std::move(arguments));
    if (reply.kind() == Value::Kind::string) throw Unsupported(reply.text());
    return TermReader(std::move(reply));
}

GuardedTerm guarded_term(const TermReader& reply) {
    return {reply.term(reply.content().at(0)), reply.obligations(reply.content().at(1))};
}

}  // namespace

Lowering::Lowering(const Game& game, const std::vector<std::string>& symbolic,
                   DoublingLoops doubling)
    : worker_(game.worker()) {
    if (game.file().cpp) throw Unsupported("the rules are C++");
    const TermReader reply =
        lowered(worker_, "open_program",
                {python_handle(game), symbolic, doubling == DoublingLoops::as_powers});
    handle_ = reply.content().at(0).integer();
    obligations_ = reply.obligations(reply.content().at(1));
}

Lowering::~Lowering() {
    try {
        worker_.call_later("lower.session:close_program", {handle_});
    } catch (...) {
        // Out of memory: the program stays open until the worker ends.
    }
}

Symbolic Lowering::parameter(const std::string& name) const {
    const TermReader reply = lowered(worker_, "parameter", {handle_, name});
    return reply.symbolic(reply.content());
}

SymbolicValues Lowering::start_arguments(const SymbolicValues& values) const {
    const TermReader reply = lowered(worker_, "opening_arguments", {handle_, message_of(values)});
    return reply.values(reply.content());
}

GuardedStart Lowering::start(const SymbolicValues& values) const {
    const TermReader reply = lowered(worker_, "start", {handle_, message_of(values)});
    return {reply.moves(reply.content().at(0)), reply.obligations(reply.content().at(1))};
}

GuardedTerm Lowering::valid(const SymbolicValues& values) const {
    return guarded_term(lowered(worker_, "valid", {handle_, message_of(values)}));
}

GuardedGame Lowering::states(const std::vector<Symbolic>& starts, bool copies) const {
    const TermReader reply = lowered(worker_, "states", {handle_, message_of(starts), copies});
    return reply.game(reply.content());
}

GuardedTerm Lowering::score(const Symbolic& form) const {
    return guarded_term(lowered(worker_, "score", {handle_, message_of(form)}));
}

GuardedTerm Lowering::claim(std::string_view kind, const std::string& source,
                            const SymbolicValues& arguments,
                            const std::vector<std::string>& hidden) const {
    return guarded_term(
        lowered(worker_, "claim", {handle_, kind, source, message_of(arguments), hidden}));
}

}  // namespace grundy::app
