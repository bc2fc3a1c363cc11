"""Reads off the text of `moves` that each move concerns one item, and pays no heed to the others.

The function must be one loop over the items. Within it a list and the loop's index may be used
only to read that item, or to yield the list with that item replaced; a set only to yield its
symmetric difference with that member and some others. Anything else is refused.

A local name could still carry something over from one item to the next. But it would be unbound
in the game of one item, which has no proved law unless it never raises.
"""

from __future__ import annotations

import ast
import copy
from typing import NamedTuple

from grundy.detail.rules.file import RulesFile

from ..guarded import Unsupported

_BUILT_IN = ("enumerate", "range", "len", "list", "tuple", "sorted", "frozenset")
_FORBIDDEN = (
    ast.Return,
    ast.YieldFrom,
    ast.Global,
    ast.Nonlocal,
    ast.Lambda,
    ast.FunctionDef,
    ast.ClassDef,
    ast.Delete,
    ast.NamedExpr,
    ast.Try,
    ast.With,
    ast.Import,
    ast.ImportFrom,
)


class ItemLoop(NamedTuple):
    """The loop, changed to yield what takes the item's place when it is the only one.

    `arrangement` is "kept" or "sorted" for a list, and "set" for a set.
    """

    loop: ast.For
    arrangement: str


def item_loop(rules: RulesFile) -> ItemLoop:
    """Raises Unsupported unless the items are independent."""
    function = rules.functions["moves"]
    (whole,) = rules.position_names
    _check_names(rules, function)
    if function.args.kwonlyargs or function.args.kwarg:
        raise Unsupported("moves has arguments besides the list")
    loop = _as_loop(copy.deepcopy(function.body[bool(ast.get_docstring(function)) :]))
    if any(isinstance(node, _FORBIDDEN) for node in ast.walk(loop)) or _breaks(loop.body):
        raise Unsupported("the loop over the items may end early")
    header = ast.unparse(loop.iter)
    names = loop.target.elts if isinstance(loop.target, ast.Tuple) else [loop.target]
    ids = [name.id for name in names if isinstance(name, ast.Name) and name.id != whole]
    if len(set(ids)) == len(names) == 1 + isinstance(loop.target, ast.Tuple):
        if header == (f"range(len({whole}))", f"enumerate({whole})")[len(ids) - 1]:
            return ItemLoop(loop, _ListUses(whole, ids[0]).check(loop.body))
        if header == whole and len(ids) == 1:
            _turn_coins(loop, whole, ids[0])
            return ItemLoop(loop, "set")
    raise Unsupported("moves is not a loop over the items")


def _check_names(rules: RulesFile, function: ast.FunctionDef) -> None:
    """`moves` and the built-in names that we rely on must mean what they seem to."""
    bound: list[str] = []
    for node in ast.walk(rules.tree):
        if isinstance(node, ast.Name) and (type(node.ctx) is not ast.Load or node.id == "moves"):
            bound.append(node.id)
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            bound.append(node.name)
        elif isinstance(node, ast.alias):
            bound.append(node.asname or node.name)
        elif isinstance(node, ast.arg):
            bound.append(node.arg)
    if function.decorator_list or bound.count("moves") != 1 or {"*", *_BUILT_IN} & set(bound):
        raise Unsupported("moves, or a built-in name, is redefined")


def _as_loop(body: list[ast.stmt]) -> ast.For:
    """The one loop of the body; a comprehension that is returned counts as one."""
    statement = body[0] if len(body) == 1 else None
    value = statement.value if isinstance(statement, ast.Return) else None
    if isinstance(value, (ast.GeneratorExp, ast.ListComp)):
        lines = []
        for clause in value.generators:
            lines.append(f"for {ast.unparse(clause.target)} in {ast.unparse(clause.iter)}:")
            lines += [f"if {ast.unparse(test)}:" for test in clause.ifs]
        lines.append(f"yield {ast.unparse(value.elt)}")
        (statement,) = ast.parse("\n".join(" " * i + line for i, line in enumerate(lines))).body
    if not isinstance(statement, ast.For) or statement.orelse:
        raise Unsupported("moves is not one loop")
    return statement


def _breaks(body: list[ast.stmt]) -> bool:
    """Whether a `break` here would leave the loop around `body`."""
    for statement in body:
        is_loop = isinstance(statement, (ast.For, ast.While))
        if isinstance(statement, (ast.If, ast.For, ast.While)):
            if _breaks(statement.orelse + ([] if is_loop else statement.body)):
                return True
        elif any(isinstance(node, ast.Break) for node in ast.walk(statement)):
            return True
    return False


def _unwrapped(node: ast.expr) -> tuple[ast.expr, bool]:
    """What is inside any calls of list, tuple and sorted, and whether it was sorted."""
    is_sorted = False
    while isinstance(node, ast.Call) and len(node.args) == 1 and not node.keywords:
        name = getattr(node.func, "id", None)
        if name not in ("list", "tuple", "sorted"):
            break
        node, is_sorted = node.args[0], is_sorted or name == "sorted"
    return node, is_sorted


def _summands(node: ast.expr) -> list[ast.expr]:
    """The pieces of a concatenation, or of a display; a starred one without its star."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return [*_summands(node.left), *_summands(node.right)]
    if isinstance(node, (ast.Tuple, ast.List)):
        return [
            item.value if isinstance(item, ast.Starred) else ast.Tuple([item], ast.Load())
            for item in node.elts
        ]
    return [node]


class _ListUses:
    """Checks every mention of the list, of its index and of its copies."""

    def __init__(self, whole: str, index: str) -> None:
        self._whole = whole
        self._index = index
        self._copies: set[str] = set()
        self._sorted: set[bool] = set()

    def check(self, body: list[ast.stmt]) -> str:
        """The arrangement of the lists that are yielded."""
        nodes = (node for statement in body for node in ast.walk(statement))
        self._copies = {name for name in map(self._copied_to, nodes) if name}
        if self._copies & {self._whole, self._index}:
            raise Unsupported("the list or its index is assigned")
        for statement in body:
            self._visit(statement)
        if len(self._sorted) != 1:
            raise Unsupported("only some moves sort the list")
        return "sorted" if True in self._sorted else "kept"

    def _copied_to(self, node: ast.AST) -> str | None:
        if isinstance(node, ast.Assign) and len(node.targets) == 1:
            if ast.unparse(node.value) in (f"list({self._whole})", f"[*{self._whole}]"):
                return getattr(node.targets[0], "id", None)
        return None

    def _visit(self, node: ast.AST) -> None:
        lists = {self._whole, *self._copies}
        if isinstance(node, ast.Yield) and node.value:
            self._visit_yield(node, node.value)
        elif isinstance(node, ast.Yield) or getattr(node, "id", None) in {*lists, self._index}:
            raise Unsupported("a move depends on more than one item")
        elif isinstance(node, ast.Subscript) and ast.unparse(node) in {
            f"{name}[{self._index}]" for name in lists
        }:
            pass
        elif not self._copied_to(node):
            for child in ast.iter_child_nodes(node):
                self._visit(child)

    def _visit_yield(self, statement: ast.Yield, value: ast.expr) -> None:
        value, is_sorted = _unwrapped(value)
        self._sorted.add(is_sorted)
        statement.value = value
        if getattr(value, "id", None) in self._copies:
            return
        pieces = _summands(value)
        ends = [_unwrapped(piece) for piece in pieces[:1] + pieces[-1:]]
        wanted = [f"{self._whole}[:{self._index}]", f"{self._whole}[{self._index} + 1:]"]
        if [ast.unparse(end) for end, is_sorted in ends if not is_sorted] != wanted:
            raise Unsupported("a move does not just replace one item")
        for piece in pieces[1:-1]:
            self._visit(piece)


def _turn_coins(loop: ast.For, whole: str, member: str) -> None:
    """Makes each `yield whole ^ {member, a, b}` yield (a, b)."""
    for node in ast.walk(loop):
        if isinstance(node, ast.Yield):
            value = node.value
            if not (
                isinstance(value, ast.BinOp)
                and isinstance(value.op, (ast.BitXor, ast.Sub))
                and ast.unparse(value.left) == whole
                and isinstance(value.right, ast.Set)
            ):
                raise Unsupported("a move is not a symmetric difference")
            others = [item for item in value.right.elts if ast.unparse(item) != member]
            if len(others) == len(value.right.elts) or (others and isinstance(value.op, ast.Sub)):
                raise Unsupported("a move does not remove the member")
            node.value = ast.Tuple(others, ast.Load())
    for node in (node for statement in loop.body for node in ast.walk(statement)):
        if isinstance(node, ast.Name) and (
            node.id == whole or (node.id == member and type(node.ctx) is not ast.Load)
        ):
            raise Unsupported("a move depends on more than one member")
