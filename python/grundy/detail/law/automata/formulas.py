"""Turns terms into automata. Every variable is a natural number; terms may be negative.

Each supported operation is total, so a condition and its negation split all tuples between them.
Anything else raises Unsupported.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Mapping

from ..guarded import Unsupported
from ..terms import FALSE, FUNCTIONS, ONE, TRUE, Term, apply, as_int, const, eq, if_, ne, var
from . import arithmetic
from .expansion import MAX_SHIFT, Sum, as_product, as_sum
from .numeration import BINARY, ZECKENDORF, Numeration
from .relation import Relation, everything, nothing

VALUE = "#value"
#: An operation of our own on natural numbers: the least part of the Zeckendorf sum, 0 for 0.
LEAST_FIBONACCI_PART = "least_fibonacci_part"

_COUNTERS = ("bit_length", "bit_count")
_CHOICES = ("if", "min", "max", "abs")
_MAX_LISTED = 64

_Graph = tuple[Relation, Relation]
"""Where a term equals the track VALUE, and where it equals -1 - VALUE."""


class Translator:
    """Translates into one numeration, and remembers what it has translated."""

    def __init__(self, numeration: Numeration) -> None:
        self.numeration = numeration
        self._conditions: dict[Term, Relation] = {}
        self._graphs: dict[Term, _Graph] = {}
        self._nothing = nothing(numeration)

    def condition(self, term: Term) -> Relation:
        """The tuples at which `term` is true."""
        if term not in self._conditions:
            self._conditions[term] = self._condition(term)
        return self._conditions[term]

    def equals(self, track: str, term: Term) -> Relation:
        """`track` = `term`, for a track that is not in the term."""
        return self._graph(term)[0].rename({VALUE: track})

    def equals_power(self, track: str, exponent: Term) -> Relation:
        """`track` = 2 ** `exponent`, where that is an integer."""
        self._need(BINARY, exponent)
        atoms, constant = as_sum(exponent)
        choice = next((atom for atom in atoms if _hides_counter(atom)), None)
        if choice is not None:
            return self._by_cases(choice, (atoms, constant), lambda t: self.equals_power(track, t))
        if [(atom.op, factor) for atom, factor in atoms.items()] == [("bit_length", 1)]:
            up, down = _scales(constant)
            power = self._power_above(next(iter(atoms)).args[0])
            scaled = power & self._equal({VALUE: up, "#power": -down}, 0)
            return scaled.exists(VALUE).rename({"#power": track})
        graph = self._graph(exponent)[0]
        most = arithmetic.largest(graph.only(VALUE))
        if most is None or most > _MAX_LISTED:
            raise Unsupported(f"automata cannot raise 2 to the power {exponent}")
        found = self._nothing
        for value in range(most + 1):
            where = (graph & arithmetic.exactly(BINARY, VALUE, value)).exists(VALUE)
            found |= where & arithmetic.exactly(BINARY, track, 1 << value)
        return found

    def at(self, relation: Relation, arguments: Mapping[str, Term]) -> Relation:
        """`relation` with terms put for some of its tracks, all at once."""
        used = {track: term for track, term in arguments.items() if track in relation.tracks}
        names = {track: t.name if t.op == "var" else f"#at {track}" for track, t in used.items()}
        relation = relation.rename(names)
        for track, term in used.items():
            if term.op != "var":
                relation = (relation & self.equals(names[track], term)).exists(names[track])
        return relation

    def _condition(self, term: Term) -> Relation:
        if term.op == "bool":
            return everything(self.numeration) if term.value else self._nothing
        if term.op == "not":
            return ~self.condition(term.args[0])
        if term.op in ("and", "or"):
            found = self.condition(term.args[0])
            for other in map(self.condition, term.args[1:]):
                found = found & other if term.op == "and" else found | other
            return found
        left, right = term.args
        if term.op == "!=":
            return ~self.condition(eq(left, right))
        if term.op in (">", ">="):
            left, right = right, left
        return self._compare(left - right + int(term.op in ("<", ">")), term.op == "==")

    def _compare(self, term: Term, exact: bool) -> Relation:
        """term == 0 if `exact`, else term <= 0."""
        atoms, constant = as_sum(term)
        choice = next((atom for atom in atoms if _hides_counter(atom)), None)
        if choice is not None:
            return self._by_cases(choice, (atoms, constant), lambda t: self._compare(t, exact))
        if any(atom.op in _COUNTERS for atom in atoms):
            return self._compare_counters(atoms, constant, exact)
        square = _square_bound(atoms, constant, exact)
        if square is not None:
            return self.condition(square)
        hidden = [atom for atom in atoms if atom.op != "var"]
        signs = [[s for s in (0, 1) if not self._graph(atom)[s].is_empty()] for atom in hidden]
        found = self._nothing
        for negative in itertools.product(*signs):
            factors = {atom.name: factor for atom, factor in atoms.items() if atom.op == "var"}
            bound = -constant
            for index, atom in enumerate(hidden):
                factors[f"#{index}"] = -atoms[atom] if negative[index] else atoms[atom]
                bound += atoms[atom] * negative[index]
            case = self._equal(factors, bound) if exact else self._at_most(factors, bound)
            for index, atom in enumerate(hidden):
                graph = self._graph(atom)[negative[index]].rename({VALUE: f"#{index}"})
                case = (case & graph).exists(f"#{index}")
            found = case if found is self._nothing else found | case
        return found

    def _by_cases(
        self, choice: Term, total: Sum, translate: Callable[[Term], Relation]
    ) -> Relation:
        """Translates a sum once for each branch of `choice`, which is one of its atoms."""
        atoms, constant = total
        rest = sum((f * atom for atom, f in atoms.items() if atom != choice), const(constant))
        test, then, otherwise = _branches(choice)
        taken = self.condition(test)
        return (translate(rest + atoms[choice] * then) & taken) | (
            translate(rest + atoms[choice] * otherwise) - taken
        )

    def _compare_counters(self, atoms: dict[Term, int], constant: int, exact: bool) -> Relation:
        self._need(BINARY, next(iter(atoms)))
        compare = FUNCTIONS["==" if exact else "<="]
        if len(atoms) == 1:
            ((counter, factor),) = atoms.items()
            limit = abs(constant) + 1
            return self._counted(counter, limit, 1, lambda c: compare(factor * c + constant, 0))
        by_sign = {factor: atom for atom, factor in atoms.items() if atom.op == "bit_length"}
        if len(atoms) != 2 or set(by_sign) != {1, -1}:
            raise Unsupported("automata cannot compare a count of digits with a number")
        up, down = _scales(constant)
        factors = {"#up": up, "#down": -down}
        found = self._equal(factors, 0) if exact else self._at_most(factors, 0)
        for track, sign in (("#up", 1), ("#down", -1)):
            power = self._power_above(by_sign[sign].args[0]).rename({VALUE: track})
            found = (found & power).exists(track)
        return found

    def _counted(
        self, counter: Term, limit: int, period: int, accepts: Callable[[int], int]
    ) -> Relation:
        ones_only = counter.op == "bit_count"
        numbers = arithmetic.counting("#x", ones_only, limit, period, lambda c: bool(accepts(c)))
        return self.at(numbers, {"#x": abs(counter.args[0])})

    def _power_above(self, term: Term) -> Relation:
        """VALUE = 2 ** term.bit_length()."""
        power, x = var(VALUE), var("#x")
        between = self.condition(x < power) & (
            self.condition(power <= 2 * x) | self.condition(eq(power, 1))
        )
        return self.at(between & arithmetic.place_value(BINARY, VALUE), {"#x": abs(term)})

    def _graph(self, term: Term) -> _Graph:
        if term not in self._graphs:
            self._graphs[term] = self._make_graph(term)
        return self._graphs[term]

    def _make_graph(self, term: Term) -> _Graph:
        atoms, constant = as_sum(term)
        if term.op == "var" or constant or atoms != {term: 1}:
            value = var(VALUE)
            return self._compare(term - value, True), self._compare(term + value + 1, True)
        if term.op in _CHOICES:
            test, then, otherwise = _branches(term)
            taken = self.condition(test)
            natural, negative = (
                (self._graph(then)[sign] & taken) | (self._graph(otherwise)[sign] - taken)
                for sign in (0, 1)
            )
            return natural, negative
        first, last = term.args[0], term.args[-1]
        if term.op in ("//", "%") and last.op == "int" and last.value:
            return self._division(term.op, first, last.value)
        if term.op in ("^", "&", "|"):
            return self._bitwise(term)
        if term.op == LEAST_FIBONACCI_PART:
            self._need(ZECKENDORF, term)
            least = arithmetic.lowest_place(ZECKENDORF, "#x", VALUE)
            return self.at(least, {"#x": abs(first)}), self._nothing
        if term.op == "isqrt":
            return self._root_of_five(term), self._nothing
        if (term.op, first) in (("<<", ONE), ("**", const(2))):
            # Python gives no integer for a negative exponent, so any value will do there.
            return self.equals_power(VALUE, if_(last < 0, 0, last)), self._nothing
        return self._graph(_rewritten(term))

    def _division(self, op: str, dividend: Term, divisor: int) -> _Graph:
        if divisor < 0:
            flipped = -dividend // -divisor if op == "//" else -(-dividend % -divisor)
            return self._graph(flipped)
        if (op, divisor, dividend.op) == ("%", 2, ">>") and dividend.args[1].op != "int":
            return self._graph(as_int(ne(dividend.args[0] & (ONE << dividend.args[1]), 0)))
        atoms, constant = as_sum(dividend)
        if op == "%" and len(atoms) == 1 and next(iter(atoms)).op in _COUNTERS:
            return self._counter_remainder(dividend, divisor), self._nothing
        natural, negative = (graph.rename({VALUE: "#x"}) for graph in self._graph(dividend))
        quotient, remainder = (VALUE, "#other") if op == "//" else ("#other", VALUE)
        divided = self._equal({"#x": -1, quotient: divisor, remainder: 1}, 0)
        divided = (divided & self._at_most({remainder: 1}, divisor - 1)).exists("#other")
        natural, negative = (natural & divided).exists("#x"), (negative & divided).exists("#x")
        # (-1 - x) // d = -1 - x // d, and (-1 - x) % d = d - 1 - x % d.
        if op == "//":
            return natural, negative
        mirrored = negative.rename({VALUE: "#x"}) & self._equal({"#x": 1, VALUE: 1}, divisor - 1)
        return natural | mirrored.exists("#x"), self._nothing

    def _counter_remainder(self, dividend: Term, divisor: int) -> Relation:
        self._need(BINARY, dividend)
        if divisor > _MAX_LISTED:
            raise Unsupported(f"automata cannot count digits modulo {divisor}")
        atoms, constant = as_sum(dividend)
        ((counter, factor),) = atoms.items()
        found = self._nothing
        for remainder in range(divisor):
            counts = [
                (factor * count + constant) % divisor == remainder for count in range(divisor)
            ]
            where = self._counted(counter, 1, divisor, (counts + counts).__getitem__)
            found |= where & arithmetic.exactly(BINARY, VALUE, remainder)
        return found

    def _bitwise(self, term: Term) -> _Graph:
        """In two's complement the bits of -1 - x are those of x, flipped."""
        left, right = term.args
        if term.op == "&" and right == ONE:
            return self._graph(left % 2)
        self._need(BINARY, term)
        operation = FUNCTIONS[term.op]
        found = [self._nothing, self._nothing]
        for left_sign, right_sign in itertools.product((0, 1), repeat=2):
            sign = operation(left_sign, right_sign)
            operands = (self._graph(left)[left_sign], self._graph(right)[right_sign])
            if any(operand.is_empty() for operand in operands):
                continue
            table = [
                operation(a ^ left_sign, b ^ right_sign) ^ sign for b in (0, 1) for a in (0, 1)
            ]
            case = arithmetic.bitwise(table, "#left", "#right", VALUE)
            for track, operand in zip(("#left", "#right"), operands):
                case = (case & operand.rename({VALUE: track})).exists(track)
            found[sign] |= case
        return found[0], found[1]

    def _root_of_five(self, term: Term) -> Relation:
        """isqrt(5 * x * x) is floor(2 * x * golden ratio) - x, for x >= 0."""
        scale, factors = as_product(term.args[0])
        root = math.isqrt(max(scale, 0) // 5)
        if scale != 5 * root * root or len(factors) != 2 or factors[0] != factors[1]:
            raise Unsupported(f"automata cannot express {term}")
        self._need(ZECKENDORF, term)
        doubled = self.at(arithmetic.golden_multiple("#n", "#floor"), {"#n": 2 * var("#x")})
        graph = (doubled & self._equal({"#floor": 1, "#x": -1, VALUE: -1}, 0)).exists("#floor")
        return self.at(graph, {"#x": root * abs(factors[0])})

    def _equal(self, factors: Mapping[str, int], constant: int) -> Relation:
        return arithmetic.equal(self.numeration, factors, constant)

    def _at_most(self, factors: Mapping[str, int], constant: int) -> Relation:
        return arithmetic.at_most(self.numeration, factors, constant)

    def _need(self, numeration: Numeration, term: Term) -> None:
        if self.numeration != numeration:
            raise Unsupported(f"automata in {self.numeration.name} cannot express {term}")


def _square_bound(atoms: dict[Term, int], constant: int, exact: bool) -> Term | None:
    """k * x * x + constant <= 0 as a bound on abs(x), if the atoms are of that kind."""
    if exact or len(atoms) != 1:
        return None
    ((atom, factor),) = atoms.items()
    scale, factors = as_product(factor * atom)
    if not scale or len(factors) != 2 or factors[0] != factors[1]:
        return None
    if scale < 0:  # the opposite of -k * x * x - constant + 1 <= 0
        return TRUE if constant < 1 else abs(factors[0]) > math.isqrt((constant - 1) // -scale)
    return FALSE if constant > 0 else abs(factors[0]) <= math.isqrt(-constant // scale)


def _branches(choice: Term) -> tuple[Term, Term, Term]:
    first, last = choice.args[0], choice.args[-1]
    if choice.op == "if":
        return first, choice.args[1], last
    if choice.op == "abs":
        return first >= 0, first, -first
    return (first <= last if choice.op == "min" else first >= last), first, last


def _hides_counter(atom: Term) -> bool:
    """Whether `atom` chooses between terms of which one counts digits."""
    return atom.op in _CHOICES and any(
        inner.op in _COUNTERS or _hides_counter(inner)
        for branch in _branches(atom)[1:]
        for inner in as_sum(branch)[0]
    )


def _scales(shift: int) -> tuple[int, int]:
    """2 ** shift, as a fraction."""
    if abs(shift) > MAX_SHIFT:
        raise Unsupported(f"automata cannot shift by {shift} places")
    return 1 << max(shift, 0), 1 << max(-shift, 0)


def _rewritten(term: Term) -> Term:
    """An equal term that is nearer to what automata express."""
    first, last = term.args[0], term.args[-1]
    if term.op == ">>" and last.op == "int" and 0 <= last.value <= MAX_SHIFT:
        return first // (1 << last.value)
    for index, argument in enumerate(term.args):
        if argument.op == "if" and term.op in FUNCTIONS:
            test, *branches = argument.args
            before, after = term.args[:index], term.args[index + 1 :]
            return if_(test, *(apply(term.op, *before, branch, *after) for branch in branches))
    raise Unsupported(f"automata cannot express {term}")
