"""The order in which the learners are tried: quick and plain shapes first."""

from __future__ import annotations

from collections.abc import Iterator

from grundy.detail.law.guess import cases, lists, periods, sequences, term_enumerator
from grundy.detail.law.guess.evidence import FIT, Evidence
from grundy.detail.law.guess.exact import one_term, parity
from grundy.detail.law.guess.formula import Formula, branches
from grundy.detail.law.guess.recurrences import recurrence
from grundy.detail.law.guess.term_enumerator import Term, leaves


def formulas(evidence: Evidence, thorough: bool) -> Iterator[Formula]:
    """Formulas that survive the tests, from the quick learners or else from the thorough ones."""
    if not evidence.level(FIT):
        return
    learners = _thorough if thorough else _quick
    if any(span.is_list for span in evidence.spans):
        learners = _thorough_for_lists if thorough else _quick_for_lists
    yield from filter(None, learners(evidence))


def _axes(evidence: Evidence) -> list[int]:
    """The names along which play goes: the position's, or else the parameters."""
    indices = range(len(evidence.names))
    own = [index for index in indices if evidence.names[index] not in evidence.parameters]
    return (own or list(indices))[:3]


def _quick(evidence: Evidence) -> Iterator[Formula | None]:
    names = leaves(evidence.names)
    yield one_term(evidence, names, term_enumerator.ARITHMETIC, 8_000)
    if len(names) == 1 or (len(names) == 2 and not evidence.parameters):
        families = (cases.residue_features, cases.bit_features, cases.linear_features)
        yield evidence.best(
            (cases.by_cases(evidence, family(names), names, 2, 300, 4) for family in families), 6
        )
    for axis in _axes(evidence)[:2]:
        yield periods.periodic(evidence, axis, 4 if evidence.numeric else 9)
    if len(names) == 1:
        yield periods.lookup(evidence)
    yield one_term(evidence, names, term_enumerator.BITS, 12_000)


def _thorough(evidence: Evidence) -> Iterator[Formula | None]:
    names = leaves(evidence.names)
    families = [cases.linear_features]
    families += [cases.residue_features, cases.bit_features] * (len(names) <= 3)
    if len(names) >= 3:
        families.insert(0, cases.symmetric_features)
    if len(names) == 1:
        families.append(cases.factor_features)
        yield one_term(evidence, cases.factor_features(names), term_enumerator.PLAIN, 1_000)
    if len(names) == 2 and not evidence.numeric:
        yield sequences.beatty_pairs(evidence)
        families.append(cases.quadratic_features)
    yield evidence.best(
        (cases.by_cases(evidence, family(names), names, 7, 800, 4) for family in families), 12, 4
    )
    if len(names) == 1:
        yield sequences.marked(evidence)
    yield from _recurrences(evidence)
    for grammar in (
        term_enumerator.ROOTS,
        term_enumerator.DIVISORS,
        term_enumerator.BITS,
        term_enumerator.ARITHMETIC,
    ):
        yield one_term(
            evidence, names, grammar, 8_000 if grammar is term_enumerator.DIVISORS else 40_000
        )
    for name in evidence.parameters[:2] if len(evidence.parameters) < len(names) else ():
        yield _by_parity(evidence, name)


def _recurrences(evidence: Evidence) -> Iterator[Formula | None]:
    for axis in _axes(evidence) if len(evidence.names) <= 3 else ():
        yield recurrence(evidence, axis, 7)


def _by_parity(evidence: Evidence, name: str) -> Formula | None:
    """One law for each parity of a parameter."""
    halves = []
    for rest in (0, 1):
        half = evidence.where(f"{name} % 2 == {rest}")
        found = next(formulas(half, False), None)
        if found is None and half.level(FIT):
            found = next(filter(None, _recurrences(half)), None)
        if found is None:
            return None
        halves.append(found)
    return branches([(f"{name} % 2 == 0", halves[0])], halves[1])


def _of_items(evidence: Evidence) -> Iterator[Formula]:
    yield from formulas(evidence, False)
    yield from formulas(evidence, True)


def _folds(evidence: Evidence) -> list[Term]:
    terms = leaves(span.name for span in evidence.spans if not span.is_list)
    for span in evidence.spans:
        terms += lists.folds(evidence, span.name) if span.is_list else []
    return terms


def _quick_for_lists(evidence: Evidence) -> Iterator[Formula | None]:
    yield one_term(evidence, _folds(evidence), term_enumerator.ARITHMETIC, 2_500)
    for axis, span in enumerate(evidence.spans):
        if span.is_list and evidence.numeric:
            yield lists.independent_items(evidence, axis, _of_items)


def _thorough_for_lists(evidence: Evidence) -> Iterator[Formula | None]:
    folds = _folds(evidence)
    yield parity(evidence, folds)
    plain = [term for term in folds if term.cost == 1]
    doubled = [Term(f"(2 * {text})", cost + 1) for text, cost in plain]
    features = [*folds, *doubled, *cases.residues(folds, (2,)), *cases.residues(plain, (3,))]
    # Among so many features some pair compares by luck, so constants alone are tried first.
    yield evidence.best(
        (cases.by_cases(evidence, features, folds, 4, 800, max_cost) for max_cost in (0, 4)), 10
    )
    yield one_term(evidence, folds, term_enumerator.ARITHMETIC, 30_000)
