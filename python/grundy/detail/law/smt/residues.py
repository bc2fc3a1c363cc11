"""True facts of number theory: remainders of powers and products, and irrational slopes."""

from __future__ import annotations

from math import isqrt

from .encoding import Encoding
from .polynomial import Polynomial

_LARGEST_TABLE = 64  # a modulus up to which the powers of one number are listed
_LARGEST_SPLIT = 4  # and one up to which each remainder of a variable is a case
_MAX_FORMS = 60


def _remainder_is(encoding: Encoding, number: Polynomial, modulus: int, value: int) -> str:
    remainder = encoding.division(number, Polynomial.number(modulus))[1]
    return encoding.relation(remainder, "==", value % modulus)


def _moduli(encoding: Encoding, largest: int) -> list[int]:
    return [d.constant for d in encoding.divisors if d.degree == 0 and 2 <= d.constant <= largest]


def _list_powers(
    encoding: Encoding,
    premises: list[str],
    base: int,
    exponent: Polynomial,
    power: Polynomial,
    modulus: int,
) -> None:
    """The powers of a number repeat modulo another, after a few."""
    seen = [1]
    while seen[-1] * base % modulus not in seen:
        seen.append(seen[-1] * base % modulus)
    first = seen.index(seen[-1] * base % modulus)
    for i, value in enumerate(seen):
        when = [encoding.relation(exponent, "==" if i < first else ">=", i)]
        if i >= first and len(seen) - first > 1:
            when.append(_remainder_is(encoding, exponent, len(seen) - first, i))
        encoding.given(premises + when, _remainder_is(encoding, power, modulus, value), "a power")


def add_residues_of_powers(encoding: Encoding) -> None:
    divisors = [divisor for divisor in encoding.divisors if divisor.degree]
    small, listed = _moduli(encoding, _LARGEST_SPLIT), _moduli(encoding, _LARGEST_TABLE)
    for (base, exponent), power in encoding.powers.items():
        for modulus in small if base.degree else listed:
            for value in range(modulus) if base.degree else [base.constant]:
                premise = _remainder_is(encoding, base, modulus, value)
                _list_powers(encoding, [premise], value, exponent, power, modulus)
        for divisor in divisors:
            # The base is 0, 1 or -1 modulo the divisor, so each power is too.
            unit = base - base.quotient(divisor) * divisor
            if unit.degree == 0 and abs(unit.constant) <= 1:
                for parity in (0, 1):
                    remainder = encoding.division(power - unit.constant ** (2 - parity), divisor)[1]
                    when = [
                        _remainder_is(encoding, exponent, 2, parity),
                        encoding.relation(exponent, ">"),
                    ]
                    when.append(encoding.relation(divisor, ">"))
                    encoding.given(when, encoding.relation(remainder, "=="), "a power")


def add_irrational_slopes(encoding: Encoding) -> None:
    """a x^2 + b x y + c y^2 is zero only at the origin, unless b^2 - 4 a c is a square."""
    forms = [form for form in encoding.compared if form.degree == 2]
    for form in forms:
        if len(forms) < _MAX_FORMS:
            forms += [case for case in encoding.branches(form) if case not in forms]
        coefficients = dict(form.terms)
        names = sorted({name for monomial in coefficients for name in monomial})
        if len(names) == 2 and all(len(monomial) == 2 for monomial in coefficients):
            x, y = names
            a, b, c = (coefficients.get(monomial, 0) for monomial in ((x, x), (x, y), (y, y)))
            discriminant = b * b - 4 * a * c
            if discriminant < 0 or isqrt(discriminant) ** 2 != discriminant:
                for name in names:
                    zero = encoding.relation(Polynomial.variable(name), "==")
                    encoding.given([encoding.relation(form, "==")], zero, "an irrational slope")


def add_residues_of_products(encoding: Encoding) -> bool:
    """The remainder of a product is that of the product of the remainders. Tells if any applies."""
    moduli, products = _moduli(encoding, _LARGEST_SPLIT), list(encoding.products)
    for modulus in moduli:
        for a, b in products:
            for i in range(modulus):
                for j in range(modulus):
                    when = [_remainder_is(encoding, x, modulus, r) for x, r in ((a, i), (b, j))]
                    encoding.given(
                        when, _remainder_is(encoding, a * b, modulus, i * j), "a product"
                    )
    return bool(moduli and products)
