#include "term/encoding.hpp"

namespace grundy::app {
namespace {

template <class Read>
auto read_each(const Value& written, const Read& read) {
    std::vector<decltype(read(written))> all;
    all.reserve(written.items().size());
    for (const Value& item : written.items()) all.push_back(read(item));
    return all;
}

int small_number(const Value& written) { return static_cast<int>(written.integer()); }

}  // namespace

Value TermWriter::write(const Term& term) {
    if (const auto known = places_.find(term); known != places_.end()) return known->second;
    Value args = write(term.args());
    table_.push_back(
        Value::tuple({name_of(term.op()), std::move(args), term.value().value(), term.name()}));
    places_.emplace(term, table_.size() - 1);
    return table_.size() - 1;
}

Value TermWriter::write(const Symbolic& value) {
    if (value.is_term()) return write(value.term());
    return value.is_tuple() ? write(value.items()) : Value::list({value.constant()});
}

Value TermWriter::write(const SymbolicValues& values) {
    Value written = Value::dict();
    for (const auto& [name, value] : values) written.set(name, write(value));
    return written;
}

Value TermWriter::write(const Loop& loop) {
    return Value::tuple({loop.name, write(loop.low), write(loop.high), write(loop.guard)});
}

Value TermWriter::write(const Scope& scope) {
    return Value::tuple({write(scope.guard), write(scope.loops)});
}

Value TermWriter::write(const GuardedMove& move) {
    return Value::tuple({write(move.scope), write(move.parts), move.line, move.split, move.again,
                         move.gain ? write(*move.gain) : Value(), write(move.copies)});
}

Value TermWriter::write(const Obligation& obligation) {
    return Value::tuple(
        {write(obligation.scope), write(obligation.holds), obligation.line, obligation.reason});
}

Value TermWriter::write(const GuardedGame& game) {
    Value states = Value::tuple({});
    for (const auto& [form, state] : game.states) {
        Value results = Value::tuple({});
        for (const auto& [result, when] : state.results) {
            results.push_back(Value::tuple({static_cast<int>(result), write(when)}));
        }
        states.push_back(Value::tuple({write(form), write(state.left), write(state.right),
                                       std::move(results), write(state.obligations)}));
    }
    const std::optional<Player>& endless = game.convention.endless;
    return Value::tuple({game.names, game.parameters, std::move(states), game.partizan,
                         game.convention.misere, endless ? to_string(*endless) : "draw",
                         game.scoring});
}

Value TermWriter::write(const Instruction& instruction) {
    return Value::tuple({static_cast<int>(instruction.kind), write(instruction.target),
                         write(instruction.value), static_cast<int>(instruction.op),
                         write(instruction.body), write(instruction.otherwise)});
}

Value TermWriter::write(const Function& function) {
    return Value::tuple({function.name, function.arguments, write(function.body)});
}

Value TermWriter::with_table(Value content) const {
    return Value::tuple({Value::tuple(table_), std::move(content)});
}

TermReader::TermReader(Value message) : message_(std::move(message)) {
    for (const Value& row : message_.at(0).items()) {
        Term read(op_named(row.at(0).text()).value(), terms(row.at(1)), row.at(3).text(),
                  Integer::of(row.at(2)));
        terms_.push_back(std::move(read));
    }
}

Term TermReader::term(const Value& written) const {
    return terms_.at(static_cast<std::size_t>(written.integer()));
}

Terms TermReader::terms(const Value& written) const {
    return read_each(written, [&](const Value& item) { return term(item); });
}

Symbolic TermReader::symbolic(const Value& written) const {
    if (!written.is_container()) return term(written);
    if (written.kind() == Value::Kind::list) return Symbolic::of(written.at(0));
    return Symbolic::tuple(read_each(written, [&](const Value& item) { return symbolic(item); }));
}

SymbolicValues TermReader::values(const Value& written) const {
    SymbolicValues all;
    for (const auto& [name, value] : written.entries()) all.emplace(name, symbolic(value));
    return all;
}

Scope TermReader::scope(const Value& written) const {
    return {
        term(written.at(0)), read_each(written.at(1), [&](const Value& loop) {
            return Loop{loop.at(0).text(), term(loop.at(1)), term(loop.at(2)), term(loop.at(3))};
        })};
}

GuardedMove TermReader::move(const Value& written) const {
    const Value& gain = written.at(5);
    return {scope(written.at(0)),        symbolic(written.at(1)).items(),
            small_number(written.at(2)), written.at(3).boolean(),
            written.at(4).boolean(),     gain.is_none() ? std::nullopt : std::optional(term(gain)),
            terms(written.at(6))};
}

std::vector<GuardedMove> TermReader::moves(const Value& written) const {
    return read_each(written, [&](const Value& item) { return move(item); });
}

std::vector<Obligation> TermReader::obligations(const Value& written) const {
    return read_each(written, [&](const Value& item) {
        return Obligation{scope(item.at(0)), term(item.at(1)), small_number(item.at(2)),
                          item.at(3).text()};
    });
}

GuardedGame TermReader::game(const Value& written) const {
    GuardedGame read;
    read.names = written.at(0).texts();
    read.parameters = written.at(1).texts();
    for (const Value& state : written.at(2).items()) {
        const Symbolic form = symbolic(state.at(0));
        const auto result = [&](const Value& pair) {
            return std::pair(static_cast<Result>(pair.at(0).integer()), term(pair.at(1)));
        };
        read.states.emplace(form,
                            GuardedState{form, moves(state.at(1)), moves(state.at(2)),
                                         read_each(state.at(3), result), obligations(state.at(4))});
    }
    read.partizan = written.at(3).boolean();
    read.convention.misere = written.at(4).boolean();
    if (const std::string& endless = written.at(5).text(); endless != "draw") {
        read.convention.endless = endless == "left" ? Player::left : Player::right;
    }
    read.scoring = written.at(6).boolean();
    return read;
}

Block TermReader::block(const Value& written) const {
    return read_each(written, [&](const Value& item) {
        return Instruction{static_cast<Instruction::Kind>(item.at(0).integer()),
                           term(item.at(1)),
                           term(item.at(2)),
                           static_cast<Op>(item.at(3).integer()),
                           block(item.at(4)),
                           block(item.at(5))};
    });
}

Module TermReader::module(const Value& written) const {
    return read_each(written, [&](const Value& item) {
        return Function{item.at(0).text(), item.at(1).texts(), block(item.at(2))};
    });
}

}  // namespace grundy::app
