"""The translations that proofs rest on, each compared with CPython before it is used.

These stand in for the functions of `execution` with the same names. Where a translation differs, the
fault is reported and Unsupported is raised, so that nothing is proved from it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from grundy.detail.check.numbers import notable_numbers
from grundy.detail.check.points import PointSearch
from grundy.detail.check.probes import Probe, following, is_a_limit, observe, quietly, traced_game
from grundy.detail.check.tracing import Trace, traced
from grundy.detail.rules.errors import BadInput, report_fault
from grundy.detail.rules.game import LEFT, RIGHT, Game
from grundy.detail.rules.positions import describe

from . import execution
from .execution import OUTCOMES, Formula, Program, Start
from .execution.module import Module
from .guarded import (
    GuardedGame,
    Move,
    Obligation,
    Position,
    Unsupported,
    evaluate_position,
    form_of,
    integers,
    values_of,
)
from .terms import Term, evaluate, variables

_MOVE_STEPS = 8000
_FUNCTION_STEPS = 2000
_MAX_TURNS = 20_000
_MAX_LOADED_PARAMETER = 100_000
_LOAD_COST = 100  # steps
_RAISES = object()

# Translations that have been compared, each with what is wrong with it, if anything.
_verdicts: dict[object, list[tuple[object, str | None]]] = {}


class NoClaim(Exception):
    """The translation says nothing here, or it would take too long to ask."""


def points_of(scope: Any, values: dict[str, int], turns: list[int]) -> list[dict[str, int]]:
    """As `Scope.points`, but it raises NoClaim once `turns[0]` turns of loops are used up."""
    found = [values] if evaluate(scope.guard, values) else []
    for loop in scope.loops:
        outer, found = found, []
        for point in outer:
            low, high = evaluate(loop.low, point), evaluate(loop.high, point)
            turns[0] -= max(high - low + 1, 0)
            if turns[0] < 0:
                raise NoClaim
            inner = (point | {loop.name: value} for value in range(low, high + 1))
            found += (each for each in inner if evaluate(loop.guard, each))
    return found


def require(obligations: Iterable[Obligation], values: dict[str, int]) -> None:
    turns = [_MAX_TURNS]
    for obligation in obligations:
        if not all(
            evaluate(obligation.holds, p) for p in points_of(obligation.scope, values, turns)
        ):
            raise NoClaim


def _sum_of(parts: Iterable[object]) -> frozenset[tuple[object, int]]:
    return frozenset(Counter(parts).items())


def _options(moves: Iterable[Move], values: dict[str, int]) -> set[tuple[object, bool, int]]:
    options = set[tuple[object, bool, int]]()
    turns = [_MAX_TURNS]
    for move in moves:
        for point in points_of(move.scope, values, turns):
            parts: Counter[object] = Counter()
            for index, part in enumerate(move.parts):
                count = evaluate(move.copies[index], point) if move.copies else 1
                parts[evaluate_position(part, point)] += count
            gain = 0 if move.gain is None else evaluate(move.gain, point)
            options.add((frozenset((+parts).items()), move.again, gain))
    return options


class Variants:
    """The rules as `written`, at any values of the program's symbolic parameters."""

    def __init__(self, program: Program, written: Game) -> None:
        self.program = program
        self.written = written
        self.trace = Trace()
        self.given = tuple(program.game.namespace[name] for name in program.parameters)
        self._games: dict[tuple[int, ...], tuple[Game, Game] | None] = {}

    def at(self, parameters: tuple[int, ...]) -> tuple[Game, Game] | None:
        """The game and its traced copy; None if the file does not load, or might take long to."""
        if parameters not in self._games:
            self._games[parameters] = self._loaded(parameters)
            self.trace.steps_left -= _LOAD_COST
        return self._games[parameters]

    def _loaded(self, parameters: tuple[int, ...]) -> tuple[Game, Game] | None:
        game = self.written
        if parameters != self.given:
            if (
                self.program.module.varying
                and max(abs(p) for p in parameters) > _MAX_LOADED_PARAMETER
            ):
                return None
            values = {**game.parameters, **dict(zip(self.program.parameters, parameters))}
            try:
                game = Game(game.file, values, game.misere)
            except BadInput:
                return None
        return game, traced_game(game, self.trace)


def verify(
    variants: Variants,
    name: str,
    translation: object,
    search: Callable[[Callable[[Any], None]], None],
    difference: Callable[[Any], str | None],
) -> None:
    """`search` passes on the points to compare; `difference` describes one where they differ."""
    game = variants.written
    key = (name, game.file.source, repr(game.parameters), variants.program.parameters)
    known = _verdicts.setdefault(key, [])
    verdict = next((pair for pair in known if pair[0] == translation), None)
    if verdict is None:
        places: list[str | None] = []

        def compare(point: Any) -> None:
            try:
                places.append(difference(point))
            except NoClaim:
                pass
            except (ArithmeticError, ValueError):  # though every obligation was met
                places.append(repr(point))

        with quietly():
            search(compare)
        place = next(filter(None, places), None)
        problem = (
            place and f"its reading of {name} in {game.file.path} differs from CPython {place}"
        )
        if problem:
            report_fault(f"{problem}, and nothing is proved from it")
        if not places:
            problem = f"{name} could not be compared with CPython"
        known.append(verdict := (translation, problem))
    if verdict[1]:
        raise Unsupported(verdict[1])


def _differs(guarded: GuardedGame, probe: Probe, values: Mapping[str, int]) -> bool:
    state = guarded.states.get(form_of(probe.position, guarded.names))
    if state is None:
        raise NoClaim
    values = {**values, **values_of(probe.position, guarded.names)}
    require(state.obligations, values)
    results = [result for result, when in state.results.items() if evaluate(when, values)]
    if probe.raises or results != [probe.result] * (probe.result is not None):
        return True
    moves = state.right if probe.player == RIGHT else state.left
    real = {(_sum_of(parts), again, gain) for parts, again, gain in probe.options}
    return not results and _options(moves, values) != real


def check_moves(program: Program, guarded: GuardedGame, written: Game | None = None) -> None:
    """`written` is the game as the user wrote it, if `program` has another text."""
    variants = Variants(program, written or program.game)
    sided = guarded.partizan

    # A point is the parameters, a position, and whether Right moves.
    def run(point: Any) -> list[Any]:
        games = variants.at(point[0])
        after = following(games[1], variants.trace, point[1], int(point[2])) if games else []
        return [(point[0], position, sided and player == RIGHT) for position, player in after]

    def search(compare: Callable[[Any], None]) -> None:
        seeds = [
            (variants.given, evaluate_position(form, dict.fromkeys(state.variables, 7)), right)
            for form, state in guarded.states.items()
            for right in ((False, True) if sided else (False,))
        ]
        numbers = notable_numbers(variants.written.namespace)
        PointSearch(run, compare, variants.trace, _MOVE_STEPS).search(seeds, numbers)

    def difference(point: Any) -> str | None:
        parameters, position, right = point
        games, values = variants.at(parameters), dict(zip(program.parameters, parameters))
        probe = games and observe(games[0], position, RIGHT if right else LEFT, canonical=False)
        if probe is None:
            raise NoClaim
        require(program.obligations, values)
        if not _differs(guarded, probe, values):
            return None
        return "at " + describe([*values, *guarded.names], [*parameters, *position])

    verify(variants, "the moves", guarded, search, difference)


def _concrete(value: object, values: Mapping[str, int]) -> Any:
    if isinstance(value, (tuple, list)):
        return tuple(_concrete(item, values) for item in value)
    return evaluate(value, values) if isinstance(value, Term) else value


def _check_function(
    program: Program,
    name: str,
    arguments: Mapping[str, object],
    translation: Start | Formula,
    call: Callable[[Game, dict[str, Any], Trace | None], object],
    source: str = "",
) -> None:
    """`call` runs a function of `arguments`, in which terms have become integers. Its third argument
    is given if the game is a traced copy."""
    variants = Variants(program, program.game)
    terms = integers(tuple(tuple(v) if isinstance(v, list) else v for v in arguments.values()))  # type: ignore[misc]
    free = [each for each in variables(*terms) if each not in program.parameters]
    names = [*program.parameters, *free]

    def outcome(point: Any, traced: bool) -> object:
        games, values = variants.at(point[0]), dict(zip(names, (*point[0], *point[1])))
        try:
            given = {key: _concrete(value, values) for key, value in arguments.items()}
        except (ArithmeticError, ValueError):
            games = None
        if games is None:
            return None
        try:
            return call(games[traced], given, variants.trace if traced else None)
        except Exception as error:
            return None if is_a_limit(error) else _RAISES

    def run(point: Any) -> Sequence[Any]:
        outcome(point, traced=True)
        return ()

    def search(compare: Callable[[Any], None]) -> None:
        seeds = [(variants.given, (7,) * len(free))]
        numbers = notable_numbers({**program.game.namespace, "claim": compile(source, "", "exec")})
        PointSearch(run, compare, variants.trace, _FUNCTION_STEPS).search(seeds, numbers)

    def difference(point: Any) -> str | None:
        values = dict(zip(names, (*point[0], *point[1])))
        real = outcome(point, traced=False)
        if real is None:
            raise NoClaim
        require((*program.obligations, *translation.obligations), values)
        if isinstance(translation, Start):
            agrees = _options(translation.cases, values) == {(real, False, 0)}
        else:
            agrees = evaluate(translation.term, values) == real
        return None if agrees else "at " + describe(list(values), list(values.values()))

    verify(variants, name, (translation, dict(arguments), source), search, difference)


def lower_states(
    program: Program, starts: Iterable[Position], copies: bool, written: Game | None = None
) -> GuardedGame:
    guarded = execution.lower_states(program, starts, copies)
    check_moves(program, guarded, written)
    return guarded


def lower_start(program: Program, values: Mapping[str, object]) -> Start:
    start = execution.lower_start(program, values)
    if program.game.file.uses_start(values):
        _check_function(
            program, "start", values, start, lambda game, given, _: _sum_of(game.start(given))
        )
    return start


def lower_valid(program: Program, values: Mapping[str, object]) -> Formula:
    valid = execution.lower_valid(program, values)
    if "valid" in program.game.file.functions:
        _check_function(program, "valid", values, valid, lambda game, given, _: game.valid(given))
    return valid


def lower_score(program: Program, form: Position) -> Formula:
    score = execution.lower_score(program, form)
    if "score" in program.game.file.functions:
        _check_function(
            program, "score", {"": form}, score, lambda game, given, _: game.score(given[""])
        )
    return score


def claim_caller(kind: str, source: str) -> Callable[[Game, dict[str, Any], Trace | None], object]:
    """What runs a claim beside a game, and codes its value as the lowering does."""
    code = compile(source, "<claim>", "exec")
    functions: dict[Game, Any] = {}

    def call(game: Game, given: dict[str, Any], trace: Trace | None) -> object:
        if game not in functions:
            namespace = dict(game.namespace)
            exec(code, namespace)
            if trace:
                namespace = traced(namespace, source, "<claim>", trace)
            functions[game] = namespace[f"claim_{kind}"]
        value = functions[game](**given)
        if kind == "outcome":
            return OUTCOMES.index(value)
        return bool(value) if kind == "wins" else value

    return call


def lower_claim(
    program: Program,
    module: Module,
    kind: str,
    source: str,
    arguments: Mapping[str, object],
    hidden: Iterable[str] = (),
) -> Formula:
    """`module` is that of the claim's source, or of the rules if it has none."""
    formula = execution.lower_claim(program, module, kind, arguments, hidden)
    call = claim_caller(kind, source)
    _check_function(program, f"claim_{kind}", arguments, formula, call, source)
    return formula
