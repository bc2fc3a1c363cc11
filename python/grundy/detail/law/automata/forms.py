"""Known forms of law: xor, counts of digits, powers of two, the golden ratio, Fibonacci numbers.

A form is printed only when its own automaton equals the proved one on the whole domain.
"""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_ as bit_or
from operator import xor
from typing import NamedTuple

from ..guarded import Unsupported
from ..terms import (
    Term,
    apply,
    const,
    eq,
    function,
    if_,
    maximum,
    minimum,
    ne,
    not_,
    or_,
    substitute,
    var,
)
from . import layout
from .answers import Answers
from .arithmetic import largest
from .dfa import TooLarge
from .formulas import LEAST_FIBONACCI_PART, Translator
from .numeration import ZECKENDORF
from .relation import Relation, letters

_SHIFTS = (0, 1, -1, 2, -2)
_MAX_EXCEPTIONS = 3
_SAMPLES = 12


class Form(NamedTuple):
    """`result`, after `steps` have given names to some of its parts."""

    result: Term
    steps: tuple[tuple[str, Term], ...] = ()
    remark: str = ""

    @property
    def formula(self) -> Term:
        formula = self.result
        for name, term in reversed(self.steps):
            formula = substitute(formula, {name: term})
        return formula


def known_form(answers: Answers, translator: Translator) -> list[str] | None:
    """The body of a claim of `answers.kind`, if one of the forms is right."""
    kind = answers.kind
    if kind == "outcome":
        return None
    samples = _samples(answers)
    numbers = [var(name) for name in answers.variables]
    if translator.numeration == ZECKENDORF:
        forms = _fibonacci_forms(numbers, answers.variables) if kind == "wins" else _roots(numbers)
    else:
        forms = _wins(numbers, answers.variables) if kind == "wins" else _values(numbers)
    with_exceptions = None
    for form in sorted(forms, key=lambda form: form.formula.size):
        if not _fits(form, answers, samples):
            continue
        try:
            wrong = answers.differences(translator, kind, form.formula)
        except (Unsupported, TooLarge):
            continue
        if wrong.is_empty():
            return _lines(form, answers.variables)
        exceptions = None if with_exceptions else _exceptions(answers, wrong)
        if exceptions:
            with_exceptions = exceptions + _lines(form, answers.variables)
    return with_exceptions


def _values(numbers: Sequence[Term]) -> Iterator[Form]:
    """Candidates for Grundy values in base 2."""
    yield from (Form(const(value)) for value in (0, 1))
    subsets = [
        subset
        for size in range(len(numbers), 0, -1)
        for subset in itertools.combinations(numbers, size)
    ]
    for shift, subset in itertools.product(_SHIFTS[:3], subsets):
        yield Form(reduce(xor, (number + shift for number in subset)))
    for shift in _SHIFTS:
        shifted = [number + shift for number in numbers]
        for divisor in range(2, 9):
            yield Form(reduce(xor, (number % divisor for number in shifted)))
            yield Form(reduce(xor, (number // divisor for number in shifted)))
            yield Form((sum(numbers, const(0)) + shift) % divisor)
        bits = reduce(bit_or, shifted)
        name = layout.unused("bits", (number.name for number in numbers))
        steps = () if bits.op == "var" else ((name, bits),)
        x = var(name) if steps else bits
        yield Form(_length(x & -x) - 1, steps, "the number of trailing zeros")
        yield Form(_length(x & -x), steps, "one more than the number of trailing zeros")
        yield Form(_length(x ^ (x + 1)) - 1, steps, "the number of trailing ones")
        yield Form(x & -x, steps, "the lowest set bit")
        for count in (_length(bits), apply("bit_count", bits)):
            yield from map(Form, (count, count % 2, 1 - count % 2))
        yield Form(_length(bits) - 1)
        yield Form(2 * x + 1 - apply("bit_count", x) % 2, steps, "the odious numbers")
        yield Form(x ^ (x >> 1), steps, "the Gray code")


def _wins(numbers: Sequence[Term], names: Sequence[str]) -> Iterator[Form]:
    """Candidates for winning positions in base 2."""
    for form in _values(numbers):
        yield form._replace(result=ne(form.result, 0))
    if len(numbers) > 1:
        yield Form(or_(*(eq(number % 2, 1) for number in numbers)))
        name = layout.unused("total", names)
        for shift in _SHIFTS[:3]:
            total, most = reduce(xor, (x + shift for x in numbers)), reduce(maximum, numbers)
            winning = eq(var(name), if_(most <= 1 - shift, 1, 0))
            yield Form(not_(winning), ((name, total),), "misère Nim")
    for number, shift in itertools.product(numbers, _SHIFTS):
        spread = ne((number + shift) & (number + (shift - 1)), 0)
        yield Form(spread, (), f"{number + shift} is not a power of two")
        yield Form(not_(spread), (), f"{number + shift} is a power of two")
        for rest in (0, 1):
            x = number + shift
            yield Form(eq((_length(x & -x) - 1) % 2, rest), (), "by the number of trailing zeros")
    for left, right in itertools.permutations(numbers, 2):
        yield from map(Form, (ne(left, right), left > right, abs(left - right) > 1))
        yield from map(Form, (_length(left) > _length(right), _length(left) >= _length(right)))
        yield Form(ne(_length(left), _length(right)))
        yield from (Form((left & -left) <= right + shift) for shift in _SHIFTS[:3])


def _fibonacci_forms(numbers: Sequence[Term], names: Sequence[str]) -> Iterator[Form]:
    """Candidates for winning positions in Zeckendorf notation."""
    gap, part = var(layout.unused("gap", names)), var(layout.unused("part", names))
    for left, right in itertools.combinations(numbers, 2):
        for shift in _SHIFTS[:3]:
            yield Form(
                ne(minimum(left, right) + shift, _golden(gap)),
                ((gap.name, abs(left - right)),),
                f"floor({gap} * golden ratio)",
            )
    for number, shift in itertools.product(numbers, _SHIFTS):
        steps = ((part.name, Term(LEAST_FIBONACCI_PART, (number + shift,))),)
        yield Form(ne(part, number + shift), steps, f"{number + shift} is not a Fibonacci number")
        for other in numbers:
            if other != number:
                yield from (Form(part <= factor * other, steps) for factor in (1, 2))


def _roots(numbers: Sequence[Term]) -> Iterator[Form]:
    """Candidates for Grundy values in Zeckendorf notation."""
    for number, shift in itertools.product(numbers, _SHIFTS):
        yield Form(_golden(number + shift) - (number + shift))


def _golden(number: Term) -> Term:
    return (number + apply("isqrt", 5 * number * number)) // 2


def _length(number: Term) -> Term:
    return apply("bit_length", number)


def _samples(answers: Answers) -> list[tuple[tuple[int, ...], object]]:
    """Some large points, half of them losing, with their answers: most forms fail on these."""
    generator = random.Random(0)
    losing = answers.where(0)
    points = [
        random_point(where, answers.variables, generator, 14)
        for where in (losing, answers.domain - losing)
        for _ in range(_SAMPLES)
    ]
    kind = answers.kind
    return [
        (tuple(point.values()), layout.answer(kind, value))
        for point in points
        if point is not None and (value := answers.value(point)) is not None
    ]


def random_point(
    where: Relation, names: Sequence[str], generator: random.Random, length: int
) -> dict[str, int] | None:
    """A member with at most `length` digits, by a random walk that can still end in one."""
    rows, numeration = where.dfa.rows, where.numeration
    hopeful = [{state for state, accepts in enumerate(where.dfa.accepting) if accepts}]
    for _ in range(length):
        hopeful.append({s for s, row in enumerate(rows) if not hopeful[-1].isdisjoint(row)})
    if 0 not in hopeful.pop():
        return None
    state, word = 0, []
    alphabet = letters(numeration.radix, len(where.tracks))
    for allowed in reversed(hopeful):
        letter = generator.choice([i for i, target in enumerate(rows[state]) if target in allowed])
        state = rows[state][letter]
        word.append(alphabet[letter])
    found = dict(zip(where.tracks, map(numeration.value, zip(*word))))
    return {name: found.get(name, generator.randrange(numeration.count(length))) for name in names}


def _fits(form: Form, answers: Answers, samples: list[tuple[tuple[int, ...], object]]) -> bool:
    """False if the form is wrong at a sample that is too large to be an exception."""
    compiled = function(form.formula, answers.variables)
    compiled.__globals__[LEAST_FIBONACCI_PART] = least_fibonacci_part
    return all(compiled(*point) == wanted for point, wanted in samples if max(point) > 16)


def least_fibonacci_part(number: int) -> int:
    digits = ZECKENDORF.digits(abs(number), ZECKENDORF.length(abs(number)))
    weights = ZECKENDORF.weights(len(digits))
    return next((weight for weight, digit in zip(weights, reversed(digits)) if digit), 0)


def _exceptions(answers: Answers, wrong: Relation) -> list[str] | None:
    """Lines that answer for a few small numbers, if those are all that a form gets wrong."""
    most = largest(wrong) if len(answers.variables) == 1 else None
    if most is None or most > 16:
        return None
    (name,) = answers.variables
    lines = []
    for number in range(most + 1):
        value = answers.value({name: number})
        if wrong.holds({name: number}) and value is not None:
            lines += [f"if {name} == {number}:", f"    return {layout.answer(answers.kind, value)}"]
    return lines if len(lines) <= 2 * _MAX_EXCEPTIONS else None


def _lines(form: Form, names: Sequence[str]) -> list[str]:
    lines = []
    for name, term in form.steps:
        if term.op == LEAST_FIBONACCI_PART:
            lines += _least_part_lines(name, term.args[0], names)
        else:
            lines.append(f"{name} = {layout.expression(term)}")
    remark = f"  # {form.remark}" if form.remark else ""
    return [*lines, f"return {layout.expression(form.result)}{remark}"]


def _least_part_lines(part: str, number: Term, names: Sequence[str]) -> list[str]:
    """Greedy Zeckendorf: what `least_fibonacci_part` computes."""
    rest, above = layout.unused("rest", names), layout.unused("above", names)
    size = number if number.op == "var" else abs(number)
    return [
        f"{part}, {rest} = 0, {layout.expression(size)}",
        f"while {rest}:  # take away the largest Fibonacci number that fits",
        f"    {part}, {above} = 1, 2",
        f"    while {above} <= {rest}:",
        f"        {part}, {above} = {above}, {part} + {above}",
        f"    {rest} -= {part}",
    ]
