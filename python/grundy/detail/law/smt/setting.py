"""A question as terms: its domain, its start and its guarded moves."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Mapping

from grundy.detail.rules.errors import BadInput
from grundy.detail.rules.game import Game

from ..checked import lower_start, lower_states, lower_valid
from ..guarded import Obligation, Unsupported, integers
from ..lower import Program, lower_end
from ..question import Question, Span
from ..terms import TRUE, Term, and_, evaluate, implies, subterms, var

_SCALES: tuple[int, ...] = (2, 5, 12, 12, 40, 40, 150, 1000, 20_000)
_PARAMETER_SCALES = (1, 3, 6, 12, 30, 90)
_TRIES_TO_LOAD = 40


def met(obligations: Iterable[Obligation]) -> Term:
    """That all are met, whatever values their loop variables have."""
    return and_(
        *(implies(obligation.scope.condition, obligation.holds) for obligation in obligations)
    )


def span_bounds(span: Span, values: Mapping[str, object]) -> list[Term | None]:
    ends = [None if end is None else lower_end(end, values) for end in (span.low, span.high)]
    if any(end is not None and end.obligations for end in ends):
        raise Unsupported(f"an end of the range of {span.name} may be undefined")
    return [None if end is None else end.term for end in ends]


class Setting:
    """
    values:     each name on the command line: a constant, a variable or a tuple of variables.
    variables:  the names of those variables.
    domain:     holds at every point that the question asks about.
    parameters: the variables that the rules read as globals during play.
    """

    def __init__(self, question: Question) -> None:
        self.question = question
        self.values: dict[str, object] = dict(question.fixed)
        self._bounds: dict[str, list[Term | None]] = {}
        for span in question.spans:
            self._add(span)
        self.variables = tuple(self._bounds)
        self.domain = and_(
            *(
                and_(low is None or low <= var(name), high is None or var(name) <= high)
                for name, (low, high) in self._bounds.items()
            )
        )
        symbolic = [name for name in question.names if name in question.rules.parameters]
        self._symbolic = symbolic
        self._scales = _SCALES
        self.program = Program(self._any_game(), symbolic)
        self.domain = and_(self.domain, self._valid())
        self.start = lower_start(self.program, self.values)
        parts = [part for case in self.start.cases for part in case.parts]
        self.game = lower_states(self.program, parts, copies=True)
        self.hidden = {name for state in self.game.states.values() for name in state.variables}
        self.parameters = tuple(name for name in symbolic if name not in self.hidden)
        large = sorted(c for c in self.constants() if c > 30)[-3:]
        self._scales += tuple(c * factor for c in large for factor in (3, 3 * c))

    def constants(self) -> set[int]:
        """The numbers that the domain, the start and the moves mention."""
        moves = [*self.start.cases, *self.game.moves()]
        terms = [self.domain, *(t for m in moves for t in (m.scope.condition, *integers(m.parts)))]
        terms += (when for state in self.game.states.values() for when in state.results.values())
        return {term.value for term in subterms(*terms) if term.op == "int"}

    def random_point(self, rng: random.Random) -> dict[str, int]:
        """Values of all sizes, often near an end. They may yet lie outside the domain."""
        point: dict[str, int] = {}
        shared = rng.choice((0, rng.choice(self._scales)))
        for name, ends in self._bounds.items():
            low, high = (None if end is None else evaluate(end, point) for end in ends)
            is_parameter = name in self._symbolic
            step = rng.randint(
                0,
                rng.choice(_PARAMETER_SCALES)
                if is_parameter
                else shared or rng.choice(self._scales),
            )
            if low is not None and high is not None and low <= high:
                step %= high - low + 1
            if (
                (low is None or low < -step)
                and (high is None or high > step)
                and rng.random() < 0.9
            ):
                point[name] = rng.choice((step, -step))
            else:
                point[name] = low + step if low is not None else (high or 0) - step
        return point

    def command_line(self, point: Mapping[str, int]) -> dict[str, object]:
        """The question's symbolic names at a point given by its variables."""

        def value(given: object) -> object:
            return point[given.name] if isinstance(given, Term) else tuple(map(value, given))  # type: ignore[call-overload]

        return {name: value(self.values[name]) for name in self.question.names}

    def _add(self, span: Span) -> None:
        names = [span.name]
        if span.is_list:
            if span.length is None or span.name in self.question.rules.parameters:
                raise Unsupported(f"{span.name} is a list of any length")
            names = [f"{span.name}[{index}]" for index in range(span.length)]
        self._bounds.update(dict.fromkeys(names, span_bounds(span, self.values)))
        self.values[span.name] = tuple(map(var, names)) if span.is_list else var(span.name)

    def _games(self) -> Iterator[dict[str, object]]:
        rng = random.Random(0)
        for _ in range(_TRIES_TO_LOAD):
            point = self.random_point(rng)
            if evaluate(self.domain, point):
                yield {**self.question.fixed, **self.command_line(point)}

    def _any_game(self) -> Game:
        for values in self._games():
            try:
                return Game(self.question.rules, values, self.question.misere)
            except BadInput:
                continue
        raise Unsupported("no point of the domain was found at which the rules load")

    def _valid(self) -> Term:
        """What `valid` accepts, or more: a proof on a larger domain will do."""
        try:
            valid = lower_valid(self.program, self.values)
        except Unsupported:
            return TRUE
        if any(obligation.scope.loops for obligation in valid.obligations):
            return TRUE
        return implies(met(valid.obligations), valid.term)
