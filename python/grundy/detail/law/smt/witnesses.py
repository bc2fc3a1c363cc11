"""Turns "some move works" into "one of these few moves works", which has no quantifier.

A witness gives each loop variable of a move as a term. Terms are short signed sums of the
quantities in the law and the rules, and are chosen greedily to cover sample positions.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..guarded import Loop
from ..terms import ZERO, Term, and_, const, linear, substitute, subterms, var, variables
from .samples import Sample, Step
from .total import compiled

_OFFSETS = (0, 1, -1, 2, -2)
_MAX_FEATURES = 48
_MAX_FEATURES_IN_TRIPLES = 24
_WIDEST_INNER_LOOP = 150
_MAX_WITNESSES = 14

# Signed places among the features, and a constant.
Recipe = tuple[tuple[tuple[int, int], ...], int]


class Witness(NamedTuple):
    """The move `step` with its first loop variables set to `chosen`; `good` is all it must do."""

    step: Step
    good: Term
    chosen: tuple[Term, ...] = ()

    @property
    def open_loops(self) -> tuple[Loop, ...]:
        return self.step.move.scope.loops[len(self.chosen) :]

    @property
    def binding(self) -> dict[str, Term]:
        return {loop.name: term for loop, term in zip(self.step.move.scope.loops, self.chosen)}

    @property
    def condition(self) -> Term:
        return substitute(and_(self.step.move.scope.condition, self.good), self.binding)


def _features(witness: Witness, hints: Sequence[Term], names: Sequence[str]) -> Iterator[Term]:
    """Integer terms over `names` that the next loop variable may be made of, likeliest first."""
    loop, condition = witness.open_loops[0], witness.condition
    yield from (substitute(end, witness.binding) for end in (loop.low, loop.high))
    yield from map(var, names)
    nodes = [term for term in subterms(*hints, condition) if not term.is_condition]
    for term in nodes:
        slope = (linear(term) or ({}, 0))[0].get(loop.name, 0)
        if abs(slope) > 1:
            yield from ((substitute(term, {loop.name: 0}) + step) // abs(slope) for step in (0, 1))
    for term in subterms(condition):
        if term.is_condition and len(term.args) == 2 and not term.args[0].is_condition:
            nodes.append(term.args[0] - term.args[1])
    at_zero = {other.name: 0 for other in witness.open_loops}
    for kinds in (("%", "//", "isqrt"), ("min", "max", "abs", "if", "^", "*")):
        for term in (substitute(term, at_zero) for term in nodes if term.op in kinds):
            yield term
            if term.op in ("%", "//"):
                dividend, divisor = term.args
                yield from (divisor, dividend - dividend % divisor, dividend % divisor)
                yield from (
                    var(name) * divisor for name in names if name == "value'" and term.op == "//"
                )
    for term in nodes:
        slope = (linear(term) or ({}, 0))[0].get(loop.name, 0)
        if abs(slope) > 1:
            yield substitute(term, at_zero) // abs(slope)
    yield from (substitute(term, at_zero) for term in nodes)


class _Chooser:
    """Proposes terms for the first open loop of one move."""

    def __init__(
        self,
        witness: Witness,
        hints: Sequence[Term],
        names: Sequence[str],
        samples: Sequence[Sample],
    ) -> None:
        self.witness = witness
        loops = witness.open_loops
        inner = [*names, *(loop.name for loop in loops)]
        self._works = compiled(witness.condition, inner)
        self._ends = [
            compiled(
                [substitute(end, witness.binding) for end in (loop.low, loop.high)], inner[:size]
            )
            for size, loop in enumerate(loops, len(names))
        ]
        own = {name for name in names if "'" not in name or name == "value'"}
        terms = [
            t for t in dict.fromkeys(_features(witness, hints, names)) if set(variables(t)) <= own
        ]
        columns = zip(*map(compiled(terms, names), *zip(*samples))) if names else ()
        # Of terms that agree on every sample, one will do.
        distinct: dict[tuple[int, ...], Term] = {}
        for term, column in zip(terms, columns):
            if len(set(column)) > 1 or column[0] not in _OFFSETS:
                distinct.setdefault(column, term)
        self._terms = list(distinct.values())[:_MAX_FEATURES]
        self._measure = compiled(self._terms, names)
        self._rows: dict[Sample, tuple[tuple[int, ...], int, int, dict[int, bool]]] = {}

    def _row(self, sample: Sample) -> tuple[tuple[int, ...], int, int, dict[int, bool]]:
        if sample not in self._rows:
            low, high = self._ends[0](*sample)
            self._rows[sample] = (self._measure(*sample), low, high, {})
        return self._rows[sample]

    def _completes(self, point: Sample, level: int = 1) -> bool:
        if level == len(self._ends):
            return bool(self._works(*point))
        low, high = self._ends[level](*point)
        values = range(low, min(high, low + _WIDEST_INNER_LOOP) + 1)
        return any(self._completes((*point, value), level + 1) for value in (high, *values))

    def covers(self, recipe: Recipe, sample: Sample) -> bool:
        features, low, high, known = self._row(sample)
        value = recipe[1]
        for place, sign in recipe[0]:
            value += sign * features[place]
        if not low <= value <= high:
            return False
        if value not in known:
            known[value] = self._completes((*sample, value))
        return known[value]

    def recipes(self, sample: Sample, size: int) -> Iterator[Recipe]:
        """The sums of `size` features and a constant that work at `sample`."""
        features, low, high, _ = self._row(sample)
        count = len(features) if size < 3 else min(len(features), _MAX_FEATURES_IN_TRIPLES)
        sums: list[Recipe] = [((), 0)]
        for _level in range(size if low <= high else 0):
            sums = [
                ((*places, (i, sign)), total + sign * features[i])
                for places, total in sums
                for i in range(places[-1][0] if places else 0, count)
                for sign in (1, -1)
                if not places or places[-1] != (i, -sign)
            ]
        offsets: dict[int, list[int]] = {}
        for places, total in sums:
            if low - 2 <= total <= high + 2:
                if total not in offsets:
                    offsets[total] = [c for c in _OFFSETS if self.covers(((), total + c), sample)]
                yield from ((places, offset) for offset in offsets[total])

    def made(self, recipe: Recipe) -> Witness:
        term = ZERO
        for place, sign in sorted(recipe[0], key=lambda pair: -pair[1]):
            feature = self._terms[place]
            term = term + feature if sign > 0 else -feature if term == ZERO else term - feature
        return self.witness._replace(chosen=(*self.witness.chosen, term + const(recipe[1])))

    def cost(self, recipe: Recipe) -> int:
        return sum(2 + self._terms[place].size for place, _ in recipe[0]) + abs(recipe[1])


class Uncovered(Exception):
    """No candidate works at `sample`."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample


Candidate = tuple[_Chooser, Recipe]


def _best(choosers: list[_Chooser], left: list[Sample], everything: list[Sample]) -> Candidate:
    """A candidate that covers many of `left`. Large samples are asked, as they show least luck."""
    ranked = sorted(left, key=lambda sample: -sum(min(abs(value), 50) for value in sample))
    pivots = list(dict.fromkeys(ranked[len(ranked) * i // 6] for i in range(3)))
    spread = ranked[:: max(len(ranked) // 14, 1)]
    best, best_score = None, (0.0, 0, 0)
    for size in range(4):
        found = list(
            dict.fromkeys(
                (c, r)
                for p in pivots[: 1 if size == 3 and best else 3]
                for c in choosers
                for r in c.recipes(p, size)
            )
        )
        for trial, kept in ((spread[:5], 1500), (spread, 60), (everything[:60] + left[:60], 20)):
            if len(found) > kept:
                found.sort(key=lambda pair: -sum(pair[0].covers(pair[1], s) for s in trial))
                del found[kept:]
        for chooser, recipe in found:
            gained = sum(chooser.covers(recipe, sample) for sample in left)
            if gained * 0.9**size >= best_score[0]:
                breadth = sum(chooser.covers(recipe, sample) for sample in everything[:100])
                score = (gained * 0.9**size, breadth, -chooser.cost(recipe))
                if best is None or score > best_score:
                    best, best_score = (chooser, recipe), score
        if best_score[0] >= len(left) * 0.9 ** (size + 1):
            break
    if best is None:
        raise Uncovered(pivots[0])
    return best


def cover(
    moves: list[Witness], hints: Sequence[Term], names: Sequence[str], samples: list[Sample]
) -> list[Witness]:
    """Witnesses with no open loops, of which one works at each sample. Raises Uncovered."""
    done = [witness for witness in moves if not witness.open_loops]
    works = compiled([witness.condition for witness in done], names)
    left = needed = [sample for sample in samples if not any(works(*sample))]
    if not left:
        return done
    choosers = [_Chooser(w, hints, names, samples) for w in moves if w.open_loops]
    chosen: list[Candidate] = []
    while left:
        if len(chosen) == _MAX_WITNESSES:
            raise Uncovered(left[0])
        chooser, recipe = _best(choosers, left, needed)
        chosen.append((chooser, recipe))
        left = [sample for sample in left if not chooser.covers(recipe, sample)]
    for candidate in list(chosen):
        others = [other for other in chosen if other != candidate]
        if all(any(c.covers(r, sample) for c, r in others) for sample in needed):
            chosen = others
    return cover(done + [chooser.made(recipe) for chooser, recipe in chosen], hints, names, samples)
