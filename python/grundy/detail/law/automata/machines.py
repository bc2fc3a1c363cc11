"""Writes an automaton that has no known form as a table, with the loop that runs it."""

from __future__ import annotations

from . import layout
from .answers import Answers
from .arithmetic import largest
from .induction import GRADE
from .numeration import BINARY, Base
from .relation import Relation, everything
from .search import LOSS, WIN

_FEW_GRADES = 16


def machine(answers: Answers) -> list[str]:
    """The body of a claim of `answers.kind`."""
    return _labelled(answers) or _general(answers)


def _labelled(answers: Answers) -> list[str] | None:
    """In base 2 and with few values: an automaton whose last state tells the answer."""
    names = answers.variables
    most = largest((answers.relation & answers.domain).only(GRADE))
    if answers.relation.numeration != BINARY or not names or most is None or most >= _FEW_GRADES:
        return None
    values = range(WIN + 1 if answers.coding == "outcome" else most + 1)
    sets = [(answers.where(value) & everything(BINARY, names)).dfa for value in values]
    states = [(0,) * len(sets)]
    rows = []
    for state in states:
        targets = list(zip(*(dfa.rows[own] for dfa, own in zip(sets, state))))
        states += [target for target in dict.fromkeys(targets) if target not in states]
        rows.append(layout.literal(tuple(map(states.index, targets))))
    found = [[dfa.accepting[own] for dfa, own in zip(sets, state)] for state in states]
    said = [layout.answer(answers.kind, each.index(True) if any(each) else 0) for each in found]
    table, state_name, place = (layout.unused(name, names) for name in ("table", "state", "place"))
    bits = [f"{2**i} * " * (i > 0) + f"({n} >> {place} & 1)" for i, n in enumerate(sorted(names))]
    longest = f"max({', '.join(names)})" if len(names) > 1 else names[0]
    letter = " + ".join(bits) if len(bits) > 1 else bits[0][1:-1]
    return [
        "# An automaton reads the digits in base 2, highest first.",
        *layout.listing(f"{table} = ", rows),
        f"{state_name} = 0",
        f"for {place} in reversed(range({longest}.bit_length())):",
        f"    {state_name} = {table}[{state_name}][{letter}]",
        *layout.listing("return ", list(map(layout.literal, said)), after=f"[{state_name}]"),
    ]


def _general(answers: Answers) -> list[str]:
    """In any numeration. The digits of a Grundy value are guessed, and wrong guesses die out."""
    kind = answers.kind
    relation = answers.where(LOSS) if kind == "wins" else answers.relation & answers.domain
    relation &= everything(relation.numeration, answers.variables)
    local = {
        name: layout.unused(name, answers.variables)
        for name in "table numbers weights weight letter digit state value found i".split()
    }
    rows = [layout.literal(row) for row in relation.dfa.rows]
    accepting = tuple(state for state, accepts in enumerate(relation.dfa.accepting) if accepts)
    tracks = [track for track in relation.tracks if track != GRADE]
    template = "\n".join(_reading(relation, kind, answers.coding, accepting))
    return [
        f"# An automaton reads the digits in {relation.numeration.name}, highest first.",
        *layout.listing(f"{local['table']} = ", rows),
        f"{local['numbers']} = [{', '.join(tracks)}]",
        *template.format(**local).splitlines(),
    ]


def _reading(relation: Relation, kind: str, coding: str, accepting: tuple[int, ...]) -> list[str]:
    """The lines that run the table, with each local name in braces."""
    numeration = relation.numeration
    radix = numeration.radix
    following = (
        f"{{weights}}[-1] * {radix}" if isinstance(numeration, Base) else "sum({weights}[-2:])"
    )
    spare = "" if kind == "wins" else f" * {numeration.count(relation.states + 1)}"
    lines = [
        f"{{weights}} = [1, {radix}]",
        f"while {{weights}}[-1] <= max([1, *{{numbers}}]){spare}:",
        f"    {{weights}}.append({following})",
        "{state} = 0" if kind == "wins" else "{found} = {{0: 0}}  # the value so far, by state",
        "for {weight} in reversed({weights}):",
        f"    {{letter}} = sum({{digit}} // {{weight}} * {radix}**{{i}}"
        " for {i}, {digit} in enumerate({numbers}))",
        "    {numbers} = [{digit} % {weight} for {digit} in {numbers}]",
    ]
    if kind == "wins":
        step = "    {state} = {table}[{state}][{letter}]"
        return [*lines, step, f"return {{state}} not in {accepting}"]
    assert relation.tracks[0] == GRADE
    lines += [
        "    {found} = {{",
        f"        {{table}}[{{state}}][{{letter}} * {radix} + {{digit}}]:"
        " {value} + {digit} * {weight}",
        "        for {state}, {value} in {found}.items()",
        f"        for {{digit}} in range({radix})",
        "    }}",
    ]
    accepted = f"({{found}}[{{state}}] for {{state}} in {accepting} if {{state}} in {{found}})"
    if coding == "outcome":
        return [*lines, f'return ("loss", "draw", "win")[next({accepted}, 2)]']
    return [*lines, f"return next{accepted}" + (".bit_length() - 1" if coding == "power" else "")]
