"""Conditions as linear integer arithmetic, in SMT-LIB text.

A quotient and a remainder become two variables, and each product of variables becomes one. Only
true facts are asserted about these, so whatever satisfies the condition satisfies the text:
`unsat` is a proof, while `sat` may be an artefact. Division by zero is left open.
"""

from __future__ import annotations

from ..guarded import Unsupported
from ..terms import COMPARISONS, Term, subterms
from .polynomial import Monomial, Polynomial

_RELATIONS = {"==": "=", "!=": "distinct"}
_EXACT_BITS = 3  # of an exclusive or; the higher ones are only bounded
_LARGEST_EXPONENT = 4096
_EXACT_POWERS = 6  # past these, a power and a bit length are only bounded
_ZERO = Polynomial.number(0)


def symbol(name: str) -> str:
    """The SMT name of a variable of ours; none can clash with SMT's words or with each other."""
    return "v." + "".join(
        c if c.isascii() and (c.isalnum() or c == "_") else f"%{ord(c)}%" for c in name
    )


def _number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


class Encoding:
    """`lines` grows by declarations and facts as terms are translated."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.declared: list[str] = []
        self.products: dict[tuple[Polynomial, Polynomial], None] = {}  # (multiplier, factor)
        self.steps: list[tuple[Polynomial, Polynomial]] = []  # (new part of a quotient, divisor)
        self.powers: dict[tuple[Polynomial, Polynomial], Polynomial] = {}  # by base and exponent
        self.compared: dict[Polynomial, None] = {}  # left side less right side
        self._divisions: dict[tuple[Polynomial, Polynomial], tuple[Polynomial, Polynomial]] = {}
        self._earlier: dict[Polynomial, list[tuple[Polynomial, Polynomial, Polynomial]]] = {}
        self._remainders: dict[Monomial, tuple[Polynomial, Polynomial]] = {}  # divisor, value
        self._small: set[str] = set()
        self._numbers: dict[Term, Polynomial] = {}
        self._conditions: dict[Term, str] = {}
        self._monomials: dict[Monomial, str] = {}
        self._choices: dict[str, tuple[str, Polynomial, Polynomial]] = {}
        self._made: dict[object, Polynomial] = {}

    def require(self, condition: Term) -> None:
        for term in subterms(condition):
            if term.is_condition:
                self._conditions[term] = self._condition(term)
            else:
                self._numbers[term] = self._integer(term)
        self.fact(self._conditions[condition])

    def fact(self, text: str, comment: str = "") -> None:
        self.lines.append(f"(assert {text})" + (comment and f" ; {comment}"))

    def given(self, premises: list[str], conclusion: str, comment: str = "") -> None:
        self.fact(f"(=> (and true {' '.join(premises)}) {conclusion})", comment)

    @property
    def divisors(self) -> list[Polynomial]:
        return list(self._earlier)

    def relation(self, left: Polynomial, op: str, right: Polynomial | int = 0) -> str:
        difference = left - right
        constant = difference.constant
        return f"({_RELATIONS.get(op, op)} {self.text(difference - constant)} {_number(-constant)})"

    def text(self, polynomial: Polynomial) -> str:
        parts = [
            _number(c) if not m else self.name(m) if c == 1 else f"(* {_number(c)} {self.name(m)})"
            for m, c in polynomial.terms
        ]
        return f"(+ {' '.join(parts)})" if len(parts) > 1 else parts[0] if parts else "0"

    def name(self, monomial: Monomial) -> str:
        """The variable that stands for this product, declared on first use."""
        if monomial not in self._monomials:
            name = self._monomials[monomial] = "*".join(monomial)
            self.declared.append(name)
            self.lines.append(f"(declare-const {name} Int)")
            for index, factor in enumerate(monomial):
                if factor in self._choices:
                    rest = Polynomial([(monomial[:index] + monomial[index + 1 :], 1)])
                    test, then, otherwise = self._choices[factor]
                    self.fact(
                        f"(= {name} (ite {test} {self.text(then * rest)} {self.text(otherwise * rest)}))"
                    )
                    break
        return self._monomials[monomial]

    def make_products_exact(self) -> None:
        """Ties each product to its factors, which takes the text out of linear arithmetic."""
        done: set[Monomial] = set()
        # A factor that is a choice may bring new products with it.
        while pending := [m for m in self._monomials if len(m) > 1 and m not in done]:
            for monomial in pending:
                factors = " ".join(self.name((factor,)) for factor in monomial)
                self.fact(f"(= {self.name(monomial)} (* {factors}))")
            done.update(pending)

    def branches(self, polynomial: Polynomial) -> list[Polynomial]:
        """The two cases of the first choice in `polynomial`, if it has one."""
        for name in (name for monomial, _ in polynomial.terms for name in monomial):
            if name in self._choices:
                return [polynomial.replaced(name, case) for case in self._choices[name][1:]]
        return []

    def _fresh(self, letter: str) -> Polynomial:
        self._made[len(self._made)] = made = Polynomial.variable(f"{letter}{len(self._made)}")
        return made

    def _choice(self, test: str, then: Polynomial, otherwise: Polynomial) -> Polynomial:
        if then == otherwise:
            return then
        key = (test, then, otherwise)
        if key not in self._made:
            chosen = self._made[key] = self._fresh("if")
            self._choices[chosen.terms[0][0][0]] = key
        return self._made[key]

    def _condition(self, term: Term) -> str:
        if term.op == "bool":
            return "true" if term.value else "false"
        if term.op in COMPARISONS:
            self.compared[self._numbers[term.args[0]] - self._numbers[term.args[1]]] = None
            return self.relation(self._numbers[term.args[0]], term.op, self._numbers[term.args[1]])
        name, parts = f"c{len(self._conditions)}", " ".join(self._conditions[a] for a in term.args)
        self.lines.append(f"(define-fun {name} () Bool ({term.op} {parts}))")
        return name

    def _integer(self, term: Term) -> Polynomial:
        op = term.op
        if op == "int":
            return Polynomial.number(term.value)
        if op == "var":
            self.name((symbol(term.name),))
            return Polynomial.variable(symbol(term.name))
        a, b = self._numbers[term.args[op == "if"]], self._numbers[term.args[-1]]
        if op == "if":
            return self._choice(self._conditions[term.args[0]], a, b)
        if op in ("+", "-", "neg"):
            return a + b if op == "+" else a - b if op == "-" else a * -1
        if op == "*":
            return self._product(a, b)
        if op in ("//", "%"):
            return self.division(a, b)[op == "%"]
        if op in ("min", "max"):
            return self._choice(self.relation(a, "<=" if op == "min" else ">=", b), a, b)
        if op == "abs":
            return self._choice(self.relation(a, ">="), a, a * -1)
        if op == "isqrt":
            return self._root(a)
        if op in ("^", "&", "|"):
            return self._bitwise(op, a, b)
        if op == "**":
            return self._power(a, b)
        if op in ("<<", ">>"):
            scale = self._power(_ZERO + 2, b)
            return self._product(a, scale) if op == "<<" else self.division(a, scale)[0]
        if op == "bit_length":
            return self._bit_length(a)
        raise Unsupported(f"induction cannot reason about {term}"[:120])

    def _product(self, a: Polynomial, b: Polynomial) -> Polynomial:
        if a.degree and b.degree:
            self.products.update({(a, b): None, (b, a): None})
        return a * b

    def division(self, a: Polynomial, d: Polynomial) -> tuple[Polynomial, Polynomial]:
        """Python's divmod: the remainder has the sign of the divisor."""
        if (a, d) not in self._divisions:
            self._divisions[a, d] = self._new_division(a, d)
        return self._divisions[a, d]

    def _new_division(self, a: Polynomial, d: Polynomial) -> tuple[Polynomial, Polynomial]:
        """Z3 copes badly with many unbounded quotients. So we start from the likest earlier
        division, take out what plainly divides, and are left with a quotient that is small."""
        by_number = d.degree == 0 and d.constant > 0
        if by_number and sum(len(m) for m, _ in a.terms) == 1 and (cases := self.branches(a)):
            test = self._choices[a.terms[0][0][0]][0]
            (q, r), (other_q, other_r) = (self.division(case, d) for case in cases)
            usual = max(q, other_q, key=lambda case: case.degree)  # so that it can cancel later
            return usual + self._choice(test, q - usual, other_q - usual), self._choice(
                test, r, other_r
            )
        options, dividend = [], self._spelled_out(a, d)
        for earlier, q, r in [(_ZERO, _ZERO, _ZERO), *self._earlier.get(d, ())]:
            difference = dividend - earlier
            whole = difference.rounded(d.constant) if by_number else difference.quotient(d)
            options.append((difference - whole * d, q + whole, r))
        rest, q, r = min(options, key=lambda option: self._weight(option[0], d))
        if by_number and rest.degree == 0:
            if rest == _ZERO or r == _ZERO:
                return q, r + rest
            carry = self._choice(self.relation(r + rest, ">=", d), _ZERO + 1, _ZERO)
            return q + carry, r + rest - carry * d
        step, remainder = self._fresh("q"), self._fresh("r")
        self.fact(self.relation(r + rest, "==", step * d + remainder))
        for sign, beyond in ((">", ">="), ("<", "<=")):
            inside = f"(and {self.relation(remainder, beyond)} {self.relation(d, sign, remainder)})"
            if d.degree:
                self.fact(f"(=> {self.relation(d, sign)} {inside})")
            elif d.constant > 0 if sign == ">" else d.constant < 0:
                self.fact(inside)
        if d.degree:
            self.products.update({(step, d): None, (q + step, d): None})
            self.steps.append((step, d))
        else:
            near = (
                f"(and {self.relation(step, '>=', i)} {self.relation(step, '<=', i)})"
                for i in (0, 1, -1)
            )
            far = (self.relation(step, "<=", -2), self.relation(step, ">=", 2))
            self.fact(f"(or {' '.join((*near, *far))})", "cases to try first")
        self._earlier.setdefault(d, []).append((dividend, q + step, remainder))
        self._remainders[remainder.terms[0][0]] = (
            d,
            remainder if r == _ZERO else r + rest - step * d,
        )
        self._small.update(() if r == _ZERO else step.terms[0][0])
        return q + step, remainder

    def _spelled_out(self, a: Polynomial, d: Polynomial) -> Polynomial:
        """`a`, with each remainder by another divisor in terms of the one that it started from."""
        for monomial, coefficient in a.terms:
            divisor, value = self._remainders.get(monomial, (d, _ZERO))
            if divisor != d and value.terms != ((monomial, 1),):
                rest = a - Polynomial([(monomial, coefficient)])
                return self._spelled_out(rest + value * coefficient, d)
        return a

    def _weight(self, a: Polynomial, d: Polynomial) -> int:
        """A guess at how large `a` is beside `d`."""
        light = {*self._choices, *self._small, *(name for m, _ in d.terms for name in m)}
        light.update(m[0] for m, (divisor, _) in self._remainders.items() if divisor == d)
        return sum(1 if light.issuperset(m) else 4 for m, _ in a.terms if m)

    def _root(self, a: Polynomial) -> Polynomial:
        if ("isqrt", a) not in self._made:
            s = self._made["isqrt", a] = self._fresh("s")
            low, high = self._product(s, s), self._product(s + 1, s + 1)
            bounds = (
                self.relation(s, ">="),
                self.relation(low, "<=", a),
                self.relation(a, "<", high),
            )
            self.fact(f"(=> {self.relation(a, '>=')} (and {' '.join(bounds)}))")
        return self._made["isqrt", a]

    def _power(self, base: Polynomial, exponent: Polynomial) -> Polynomial:
        if exponent.degree == 0 and 0 <= exponent.constant <= _LARGEST_EXPONENT:
            power = _ZERO + 1
            for _ in range(exponent.constant):
                power = self._product(power, base)
            return power
        if (base, exponent) not in self.powers:
            power = self.powers[base, exponent] = self._fresh("p")
            exact = range(2 if base.degree else _EXACT_POWERS)
            for i, value in ((i, self._power(base, _ZERO + i)) for i in exact):
                self.given([self.relation(exponent, "==", i)], self.relation(power, "==", value))
                large = [self.relation(exponent, ">", i), self.relation(base, ">=", 2)]
                least = value * 2 if i and base.degree else value * base
                self.given(large, self.relation(power, ">=", least))
            self.given(
                [self.relation(exponent, ">="), self.relation(base, ">=", 1)],
                self.relation(power, ">=", 1),
            )
        return self.powers[base, exponent]

    def _bit_length(self, a: Polynomial) -> Polynomial:
        if ("bit_length", a) not in self._made:
            length = self._made["bit_length", a] = self._fresh("bits")
            self.fact(self.relation(length, ">="))
            for i in range(_EXACT_POWERS):
                reaches = f"(or {self.relation(a, '>=', 1 << i)} {self.relation(a, '<=', -1 << i)})"
                self.fact(f"(= {reaches} {self.relation(length, '>', i)})")
        return self._made["bit_length", a]

    def _bitwise(self, op: str, a: Polynomial, b: Polynomial) -> Polynomial:
        for mask, other in ((a, b), (b, a)):
            size = mask.constant + 1
            if op == "&" and mask.degree == 0 and size > 0 and size & (size - 1) == 0:
                return self.division(other, mask + 1)[1]
        both = self._shared_bits(*sorted((a, b), key=lambda p: p.terms))
        return both if op == "&" else a + b - both * (1 if op == "|" else 2)

    def _shared_bits(self, a: Polynomial, b: Polynomial) -> Polynomial:
        """a & b: exact in the low bits; above them it is bounded, and exact for equal numbers."""
        if ("&", a, b) not in self._made:
            total, two, high_a, high_b = Polynomial.number(0), Polynomial.number(2), a, b
            for place in range(_EXACT_BITS):
                (high_a, bit_a), (high_b, bit_b) = (self.division(x, two) for x in (high_a, high_b))
                total += self._choice(self.relation(bit_a, ">=", 1), bit_b, two * 0) * (1 << place)
            high = self._fresh("and")
            natural = f"(and {self.relation(high_a, '>=')} {self.relation(high_b, '>=')})"
            bounds = " ".join(self.relation(x, ">=") for x in (high, high_a - high, high_b - high))
            self.fact(f"(=> {natural} (and {bounds}))")
            self.fact(
                f"(=> {self.relation(high_a, '==', high_b)} {self.relation(high, '==', high_a)})"
            )
            self._made["&", a, b] = total + high * (1 << _EXACT_BITS)
        return self._made["&", a, b]
