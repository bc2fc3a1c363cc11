"""Writes a formula as the function that a person would: repeats named, tail calls as loops."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from grundy.detail.law.guess.algebra import simplified
from grundy.detail.law.guess.formula import LIBRARY, SELF, Formula, indented
from grundy.detail.law.guess.layout import Rewriter, negated, written
from grundy.detail.law.law import Claim

_NAMES = {ast.Mod: ("rest", "inner", "left"), ast.FloorDiv: ("quotient", "share")}
_CALLS = {SELF: "earlier", "xor_of": "nim_sum", "sum": "total", "max": "largest", "min": "least"}


def as_claim(formula: Formula, kind: str, names: Sequence[str], hidden: Collection[str]) -> Claim:
    """`names` are the formula's; those in `hidden` are parameters, which a claim reads as globals."""
    module = ast.parse(
        f"{formula.helpers}\ndef {SELF}({', '.join(names)}):\n{indented(formula.body)}"
    )
    Rewriter(simplified).visit(module)
    functions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
    for function in functions:
        _drop_constant_arguments(module, function, hidden)
    for function in functions:
        taken = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
        _name_repeats(function.body, {*names, *_arguments(function)}, taken | set(names))
        _tail_calls_to_loop(function)
    arguments = tuple(name for name in names if name not in hidden)
    texts = [written(function) for function in functions]
    own_name = f"claim_{kind}"
    if _arguments(functions[-1]) != list(arguments):  # the recurrence changes a parameter
        own_name = f"{kind}_at"
        call = f"{own_name}({', '.join(_arguments(functions[-1]))})"
        texts.append(f"def claim_{kind}({', '.join(arguments)}):\n    return {call}")
    text = "\n\n\n".join(texts).replace(SELF, own_name)
    needed = [source for name, source in LIBRARY.items() if f"{name}(" in text]
    return Claim(kind, arguments, "\n\n\n".join([*needed, text]) + "\n")


def _arguments(function: ast.FunctionDef) -> list[str]:
    return [argument.arg for argument in function.args.args]


def _calls_of(function: ast.FunctionDef, within: ast.AST) -> list[ast.Call]:
    return [
        node
        for node in ast.walk(within)
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == function.name
    ]


def _drop_constant_arguments(
    module: ast.Module, function: ast.FunctionDef, hidden: Collection[str]
) -> None:
    calls = _calls_of(function, module)
    for place, name in reversed(list(enumerate(_arguments(function)))):
        if name in hidden and all(getattr(call.args[place], "id", None) == name for call in calls):
            del function.args.args[place]
            for call in calls:
                del call.args[place]


def _nameable(statement: ast.stmt, known: Collection[str]) -> Iterator[tuple[str, ast.expr]]:
    """The expressions that are worth a name. A long modulus is listed twice, so it gets one."""
    for node in ast.walk(statement):
        if not isinstance(node, (ast.BinOp, ast.Call)):
            continue
        inner = list(ast.walk(node))
        called = {each.func for each in inner if isinstance(each, ast.Call)}
        used = {each.id for each in inner if isinstance(each, ast.Name) and each not in called}
        bound = {
            each.id for each in inner if isinstance(each, ast.Name) and type(each.ctx) is ast.Store
        }
        size = sum(isinstance(each, (ast.BinOp, ast.Call)) for each in inner)
        if used - bound <= set(known) and (size > 1 or isinstance(node, ast.Call)):
            yield ast.unparse(node), node
            modulus = (
                node.right if isinstance(node, ast.BinOp) and type(node.op) is ast.Mod else None
            )
            if modulus and sum(isinstance(each, ast.BinOp) for each in ast.walk(modulus)) > 1:
                yield ast.unparse(modulus), modulus


def _name_repeats(block: list[ast.stmt], known: set[str], taken: set[str]) -> None:
    """Gives a name to each expression that the block repeats, and to each long modulus."""
    while True:
        found = [list(_nameable(statement, known)) for statement in block]
        counts = Counter(text for each in found for text, _ in each)
        # A repeat inside one branch is named there.
        homes = {
            text: [i for i, each in enumerate(found) if any(text == t for t, _ in each)]
            for text, count in counts.items()
            if count > 1
        }
        repeated = [
            text
            for text, places in homes.items()
            if len(places) > 1
            or text in ast.unparse(getattr(block[places[0]], "test", block[places[0]]))
        ]
        if not repeated:
            break
        text = max(repeated, key=len)
        node = next(node for each, node in found[homes[text][0]] if each == text)
        name = _fresh_name(node, block, taken)
        _replace(block, text, name)
        block.insert(homes[text][0], ast.parse(f"{name} = {text}").body[0])
        known = known | {name}
    for statement in block:
        if isinstance(statement, ast.If):
            _name_repeats(statement.body, known, set(taken))


def _replace(block: list[ast.stmt], text: str, name: str) -> None:
    def change(node: ast.AST) -> ast.AST | None:
        same = isinstance(node, (ast.BinOp, ast.Call)) and ast.unparse(node) == text
        return ast.Name(name, ast.Load()) if same else None

    for statement in block:
        Rewriter(change).visit(statement)


def _fresh_name(node: ast.expr, block: list[ast.stmt], taken: set[str]) -> str:
    text = ast.unparse(node)
    wishes: Sequence[str] = ()
    if any(f"% ({text})" in ast.unparse(statement) for statement in block):
        wishes = ("period", "modulus")
    elif isinstance(node, ast.BinOp):
        wishes = _NAMES.get(type(node.op), ())
        if isinstance(node.left, ast.BinOp) and type(node.left.op) is type(node.op) is ast.Mod:
            wishes = ("offset",)
    elif isinstance(node, ast.Call) and getattr(node.func, "id", None) in _CALLS:
        wishes = (_CALLS[getattr(node.func, "id", "")],)
    choices = (*wishes, *"tuvwz", *(f"t{number}" for number in range(len(taken) + 1)))
    name: str = next(choice for choice in choices if choice not in taken)
    taken.add(name)
    return name


def _tail_calls_to_loop(function: ast.FunctionDef) -> None:
    """A loop can take millions of steps, where calls would overflow the stack."""
    calls = _calls_of(function, function)
    tails = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
    if not calls or len(calls) != sum(tail.value in calls for tail in tails):
        return

    def step(statement: ast.AST) -> str | None:
        call = statement.value if isinstance(statement, ast.Return) else None
        if not isinstance(call, ast.Call) or call not in calls:
            return None
        pairs = zip(_arguments(function), map(ast.unparse, call.args))
        names, values = zip(*(pair for pair in pairs if pair[0] != pair[1]))
        return f"{', '.join(names)} = {', '.join(values)}"

    def lines_of(block: Sequence[ast.stmt], last: bool) -> str:
        lines = []
        for statement in block:
            if isinstance(statement, ast.If):
                inner = indented(lines_of(statement.body, False))
                lines.append(f"if {ast.unparse(statement.test)}:\n{inner}")
            elif step(statement):
                lines += [str(step(statement))] + ["continue"] * (not last)
            else:
                lines.append(ast.unparse(statement))
        return "\n".join(lines)

    first, *rest = function.body
    loop = f"while True:\n{indented(lines_of(function.body, True))}"
    if isinstance(first, ast.If) and len(first.body) == 1:
        if step(first.body[0]) and len(calls) == 1:
            loop = f"while {ast.unparse(first.test)}:\n    {step(first.body[0])}\n"
            loop += lines_of(rest, False)
        elif len(rest) == len(calls) == 1 and step(rest[0]):
            loop = f"while {ast.unparse(negated(first.test))}:\n    {step(rest[0])}\n"
            loop += ast.unparse(first.body[0])
    function.body = ast.parse(loop).body
