"""A proof's witnesses as Python source that finds a best move at any size."""

from __future__ import annotations

from collections.abc import Mapping

from ..guarded import Argument, integers, substitute_position
from ..terms import Term, substitute, subterms, var
from .samples import Samples
from .setting import Setting
from .total import LARGEST_EXPONENT, PRELUDE, statements
from .values import TARGET, Node, Values
from .witnesses import Witness

_MAX_COPIES = 100_000
_HELPERS = """\
from builtins import int as _int, tuple as _tuple, type as _type


def _form(value, found):
    if _type(value) is _int:
        found.append(value)
        return ...
    return _tuple(_form(item, found) for item in value) if _type(value) is _tuple else value


def move_to(position, player, value):
    found = []
    return _move_to(_form(position, found), found, player, value)


def _move_to(_shape, _found, _player, _value):
"""


def _source(argument: Argument, names: Mapping[Term, str] | None) -> str:
    """With no `names`, integers are written `...`."""
    if isinstance(argument, tuple):
        return f"({''.join(_source(item, names) + ', ' for item in argument)})"
    if isinstance(argument, Term):
        return "..." if names is None else names[argument]
    return repr(argument)


def _at_an_end(witness: Witness, last: bool) -> Witness:
    for loop in witness.open_loops:
        end = substitute(loop.high if last else loop.low, witness.binding)
        witness = witness._replace(chosen=(*witness.chosen, end))
    return witness


def move_to_source(
    setting: Setting, samples: Samples, values: Values, witnesses: Mapping[Node, list[Witness]]
) -> str | None:
    """`move_to` as `Law` describes it. Each move is checked to be legal and right as it is made."""
    if setting.game.scoring or setting.question.rules.extra_turns:
        return None
    sided = any(node.player for node in witnesses)
    lines = []
    for node, found in witnesses.items():
        # A loser has no witness, but any move will do.
        moves = [
            Witness(s, values.achieves(node, s)) for s in samples.steps[node.form][node.player]
        ]
        spare = [
            _at_an_end(move, last) for move in moves if move.open_loops for last in (False, True)
        ]
        names = {var(name): name for name in setting.parameters}
        names[TARGET] = "_value"
        names.update((term, f"_found[{i}]") for i, term in enumerate(integers(node.form)))
        body = []
        for witness in (*found, *spare):
            move, condition = witness.step.move, witness.condition
            parts = [substitute_position(part, witness.binding) for part in move.parts]
            copies = [substitute(count, witness.binding) for count in move.copies]
            needed = [condition, *integers(tuple(parts)), *copies]
            body += statements(needed, names)
            exponents = [term.args[1] for term in subterms(*needed) if term.op in ("**", "<<")]
            few = "".join(f" and {names[count]} <= {_MAX_COPIES}" for count in copies)
            few += "".join(f" and {names[term]} <= {LARGEST_EXPONENT}" for term in exponents)
            repeats = [f" * {names[count]}" for count in copies] or [""] * len(parts)
            total = " + ".join(f"({_source(p, names)},){times}" for p, times in zip(parts, repeats))
            body.append(f"if {names[condition]}{few}: return {total or '()'}")
        whose = f" and _player == {node.player}" if sided else ""
        lines.append(f"    if _shape == {_source(node.form, None)}{whose}:")
        lines += [f"        {line}" for line in (*body, "return None")]
    return PRELUDE + _HELPERS + "".join(f"{line}\n" for line in (*lines, "    return None"))
