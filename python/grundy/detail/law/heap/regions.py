"""Conditions on integers as unions of regions, each a list of linear inequalities.

Every step is exact over the integers; what cannot be done exactly raises `Unsupported`.
"""

from __future__ import annotations

from math import gcd

from grundy.detail.law.guarded import Unsupported
from grundy.detail.law.terms import COMPARISONS, Term, apply, if_, not_, or_, subterms
from grundy.detail.law.terms import linear as plainly_linear

# Coefficients by name, with the constant under ONE. As a constraint it says "this is >= 0".
Linear = dict[str, int]
Region = list[Linear]
# For each variable, its least and largest value; None where there is no bound.
Box = dict[str, tuple["int | None", "int | None"]]

ONE = ""
_QUOTIENT = "//"
_MAX_REGIONS = 256


def combine(*scaled: tuple[int, Linear]) -> Linear:
    """The sum of factor * form."""
    total: Linear = {}
    for factor, form in scaled:
        for name, coefficient in form.items():
            total[name] = total.get(name, 0) + factor * coefficient
    return {name: coefficient for name, coefficient in total.items() if coefficient}


def replace(form: Linear, name: str, value: Linear) -> Linear:
    return combine((1, {**form, name: 0}), (form[name], value)) if name in form else form


def linear(term: Term) -> Linear:
    found = plainly_linear(term)
    if found is None:
        raise Unsupported(f"{term} is not linear")
    return combine((1, {**found[0], ONE: found[1]}))


def rewritten(term: Term, old: Term, new: Term) -> Term:
    if term == old:
        return new
    return apply(term.op, *(rewritten(x, old, new) for x in term.args)) if term.args else term


def first_choice(*terms: Term) -> tuple[Term, Term, Term, Term] | None:
    """The innermost min, max, abs or `if`: itself, its condition, and its value if so and if not."""
    for node in subterms(*terms):
        if node.op == "if":
            return node, node.args[0], node.args[1], node.args[2]
        if node.op in ("min", "max"):
            a, b = node.args
            return node, a <= b if node.op == "min" else a >= b, a, b
        if node.op == "abs":
            return node, node.args[0] >= 0, node.args[0], -node.args[0]
    return None


def _at_least_zero(term: Term) -> Linear:
    quotient = next((x for x in reversed(list(subterms(term))) if x.op in ("//", ">>")), None)
    if quotient is None:
        return linear(term)
    dividend, by = quotient.args
    if by.op != "int" or not (by.value > 0 if quotient.op == "//" else 0 <= by.value < 64):
        raise Unsupported(f"{quotient} is not a division by a positive constant")
    divisor = by.value if quotient.op == "//" else 1 << by.value
    form = linear(rewritten(term, quotient, Term("var", name=_QUOTIENT)))
    sign = form.pop(_QUOTIENT, 0)
    if sign == 1:  # x // d >= -form, so x >= -d * form
        return combine((1, linear(dividend)), (divisor, form))
    if sign == -1:  # x // d <= form, so x < d * (form + 1)
        return combine((-1, linear(dividend)), (divisor, form), (divisor - 1, {ONE: 1}))
    raise Unsupported(f"{term} has a multiple of a quotient")


def regions(condition: Term) -> list[Region]:
    """Regions whose union is where `condition` holds."""
    op, args = condition.op, condition.args
    if op == "bool":
        return [[]] if condition.value else []
    if op == "not":
        opposite = "and" if args[0].op == "or" else "or"
        return regions(apply(opposite, *map(not_, args[0].args)))
    if op == "or":
        return [region for arg in args for region in regions(arg)]
    if op == "and":
        product: list[Region] = [[]]
        for arg in args:
            factor = regions(arg)
            product = [a + b for a in product for b in factor]
            if len(product) > _MAX_REGIONS:
                raise Unsupported("a condition has too many cases")
        return product
    assert op in COMPARISONS
    if condition.size > 60:
        raise Unsupported("a comparison is too long")
    choice = first_choice(condition)
    if choice:
        node, test, then, otherwise = choice
        cases = rewritten(condition, node, then), rewritten(condition, node, otherwise)
        return regions(if_(test, *cases))
    a, b = args if op in ("==", "!=", ">", ">=") else args[::-1]
    if op == "!=":
        return regions(or_(a < b, a > b))
    if op == "==":
        return [[_at_least_zero(a - b), _at_least_zero(b - a)]]
    return [[_at_least_zero(a - b - 1 if op in ("<", ">") else a - b)]]


def extreme(form: Linear, box: Box, largest: bool) -> int | None:
    """The least or the largest value of `form` on `box`; None if there is none."""
    total = 0
    for name, coefficient in form.items():
        end = 1 if name == ONE else box.get(name, (None, None))[(coefficient > 0) == largest]
        if end is None:
            return None
        total += coefficient * end
    return total


def bounding_box(region: Region) -> Box | None:
    """A box around `region`, by propagating bounds. None only if the region is empty."""
    box: Box = {}
    for _ in range(8):
        before = dict(box)
        for form in region:
            most = extreme(form, box, largest=True)
            if most is not None and most < 0:
                return None
            for name, coefficient in form.items():
                others = extreme({x: c for x, c in form.items() if x != name}, box, largest=True)
                if name == ONE or others is None:
                    continue
                low, high = box.get(name, (None, None))
                bound = others // abs(coefficient)
                if coefficient > 0:
                    low = -bound if low is None else max(low, -bound)
                else:
                    high = bound if high is None else min(high, bound)
                if low is not None and high is not None and low > high:
                    return None
                box[name] = low, high
        if box == before:
            break
    return box


def _tightened(form: Linear) -> Linear:
    """The same constraint on integers, with no common factor in its coefficients."""
    factor = gcd(*(c for name, c in form.items() if name != ONE)) or 1
    return {name: c // factor for name, c in form.items() if c // factor}


def shadow(region: Region, name: str) -> Region:
    """`region` without `name`, by Fourier-Motzkin elimination. It holds every point that extends to
    one of `region`, and no others if each coefficient of `name` is 1 or -1."""
    lower = [form for form in region if form.get(name, 0) > 0]
    upper = [form for form in region if form.get(name, 0) < 0]
    joined = [combine((-b[name], a), (a[name], b)) for a in lower for b in upper]
    forms = map(_tightened, [form for form in region if name not in form] + joined)
    return list({frozenset(form.items()): form for form in forms}.values())


def is_empty(region: Region) -> bool:
    """True only if `region` is empty."""
    if bounding_box(region) is None:
        return True
    name = next((name for form in region for name in form if name != ONE), None)
    return name is not None and len(region) <= 60 and is_empty(shadow(region, name))


def is_covered(region: Region, covers: list[Region]) -> bool:
    """True only if `region` lies within the union of `covers`."""
    pending = [(region, 0)]
    for _ in range(_MAX_REGIONS):
        if not pending:
            return True
        rest, first = pending.pop()
        if is_empty(rest):
            continue
        meeting = (i for i in range(first, len(covers)) if not is_empty(rest + covers[i]))
        index = next(meeting, None)
        if index is None:
            return False
        for count, form in enumerate(covers[index]):
            outside = combine((-1, form), (-1, {ONE: 1}))
            pending.append(([*rest, *covers[index][:count], outside], index + 1))
    return False
