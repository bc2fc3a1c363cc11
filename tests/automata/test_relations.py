"""Automata against the integer arithmetic that they stand for."""

import itertools
import math
import random

import pytest

from grundy.detail.law.automata import arithmetic
from grundy.detail.law.automata.dfa import TooLarge, explore
from grundy.detail.law.automata.forms import least_fibonacci_part
from grundy.detail.law.automata.formulas import LEAST_FIBONACCI_PART, Translator
from grundy.detail.law.automata.learn import learn
from grundy.detail.law.automata.numeration import BINARY, ZECKENDORF, Base
from grundy.detail.law.automata.relation import everything, from_digits, letters
from grundy.detail.law.guarded import Unsupported
from grundy.detail.law.terms import Term, and_, apply, const, eq, evaluate, if_, not_, or_, var

NUMERATIONS = [BINARY, Base(3), ZECKENDORF]
a, b = var("a"), var("b")


def random_term(generator, depth, bits):
    if depth == 0:
        return generator.choice([a, b, a, b, const(generator.randint(-5, 40))])
    left, right = (random_term(generator, generator.randrange(depth), bits) for _ in range(2))
    op = generator.choice(["+", "-", "*", "//", "%", "min", "max", "abs", "if", *"^&|" * bits])
    if op in ("*", "//", "%"):
        return apply(op, left, generator.choice([-3, -2, 2, 3]))
    if op == "if":
        return if_(random_condition(generator, depth - 1, bits), left, right)
    return abs(left) if op == "abs" else apply(op, left, right)


def random_condition(generator, depth, bits):
    op = generator.choice(["==", "!=", "<", "<=", ">", ">="])
    compared = apply(op, random_term(generator, depth, bits), random_term(generator, 0, bits))
    if depth and generator.random() < 0.3:
        other = random_condition(generator, depth - 1, bits)
        return not_(generator.choice([and_, or_])(compared, other))
    return compared


def assert_agrees(relation, condition, generator):
    large = [(generator.getrandbits(70), generator.getrandbits(70)) for _ in range(3)]
    for x, y in [*itertools.product(range(11), repeat=2), *large, *((x, x + 1) for x, _ in large)]:
        point = {"a": x, "b": y}
        assert relation.holds(point) == bool(evaluate(condition, point)), (condition, point)


@pytest.mark.parametrize("numeration", NUMERATIONS, ids=lambda numeration: numeration.name)
def test_random_conditions_mean_what_they_mean_in_python(numeration):
    generator, translator = random.Random(1), Translator(numeration)
    for _ in range(80 if numeration == BINARY else 25):
        condition = random_condition(generator, 2, numeration == BINARY)
        assert_agrees(translator.condition(condition), condition, generator)


def length(term):
    return apply("bit_length", term)


@pytest.mark.parametrize(
    "condition",
    [
        length(a) > length(b),
        eq(length(a - 3) + 2, length(b)),
        2 * length(a - b) <= 5,
        eq((length(a & -a) - 1) % 3, 1),
        eq(apply("bit_count", a - b) & 1, 1),
        apply("bit_count", a ^ b) >= 2,
        eq(apply("max", length(a), 2), length(b)),
        eq(b, 2 ** length(a)),
        eq(b, const(1) << (a % 3)),
        eq(a >> 2, b << 1),
        eq(a * if_(b > 2, 3, -1), b),
        a + 10**18 < 3 * b,
        2 * (a - b) ** 2 <= 18,
        (a - 5) * 3 * (a - 5) > 12,
    ],
    ids=repr,
)
def test_counts_of_digits_and_shifts(condition):
    assert_agrees(Translator(BINARY).condition(condition), condition, random.Random(2))


@pytest.mark.parametrize(
    "term", [a * b, a % b, a // 0, length(a) + b, 2**a, apply("isqrt", a)], ids=repr
)
def test_what_is_not_automatic_is_refused(term):
    with pytest.raises(Unsupported):
        Translator(BINARY).condition(term > 3)


def test_the_zeckendorf_adder_is_addition_by_induction():
    """x + 0 = x and x + (y + 1) = (x + y) + 1, with "+ 1" taken from the order of spellings."""

    def compare(order):
        return [order or (x > y) - (x < y) for x, y in letters(2, 2)]

    def less(x, y):
        return from_digits(ZECKENDORF, [x, y], explore(0, compare, lambda order: order < 0))

    def follows(x, y):
        return less(x, y) - (less(x, "between") & less("between", y)).exists("between")

    def add(x, y, z):
        return arithmetic.equal(ZECKENDORF, {x: 1, y: 1, z: -1}, 0)

    zero = ~less("below", "y").exists("below")
    assert (add("x", "y", "z") & zero).exists("y") == ~(less("x", "z") | less("z", "x"))
    stepped = (add("x", "y", "z") & follows("z", "next")).exists("z")
    assert (add("x", "y1", "next") & follows("y", "y1")).exists("y1") == stepped


def test_golden_multiples_and_least_fibonacci_parts():
    generator, translator = random.Random(3), Translator(ZECKENDORF)
    root = translator.equals("b", apply("isqrt", 5 * (a - 4) * (a - 4)))
    least = translator.equals("b", Term(LEAST_FIBONACCI_PART, (a,)))
    for x in [*range(200), *(generator.getrandbits(200) for _ in range(20))]:
        assert root.complete({"a": x})["b"] == math.isqrt(5 * (x - 4) ** 2)
        assert least.complete({"a": x})["b"] == least_fibonacci_part(x)
    assert [least_fibonacci_part(n) for n in (0, 4, 7, 8, 100)] == [0, 1, 2, 8, 3]


@pytest.mark.parametrize("numeration", NUMERATIONS, ids=lambda numeration: numeration.name)
def test_projection_finds_witnesses_longer_than_what_is_kept(numeration):
    larger = Translator(numeration).condition(eq(b, a + 1000))
    assert larger.exists("b") == everything(numeration, ["a"])
    assert larger.complete({"a": 0}) == {"a": 0, "b": 1000}
    assert larger.only("b").example() == {"b": 1000}


def test_largest_tells_finite_sets_from_endless_ones():
    condition = Translator(BINARY).condition
    assert arithmetic.largest(condition(and_(a < 1000, eq(a % 7, 3)))) == 997
    assert arithmetic.largest(condition(eq(a % 7, 3))) is None
    assert arithmetic.largest(condition(a < 0)) == -1


@pytest.mark.parametrize("numeration", NUMERATIONS, ids=lambda numeration: numeration.name)
def test_a_table_teaches_the_relation_behind_it(numeration):
    digits = numeration.length(2000)
    members = [(n, 2 * n + 1) for n in range(numeration.count(digits))]
    wanted = Translator(numeration).condition(eq(b, 2 * a + 1))
    assert learn(numeration, ["a", "b"], members, digits) == wanted


def test_states_are_capped():
    with pytest.raises(TooLarge):
        Translator(BINARY).condition(eq(a % (10**9 + 7), 0))
