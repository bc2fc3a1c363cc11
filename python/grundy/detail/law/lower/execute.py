"""Runs a function's statements on symbolic values, merging the branches as they meet again."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import partial

from ..guarded import Loop, Unsupported
from ..terms import FALSE, TRUE, Term, and_, implies, not_, or_, substitute, var
from . import sequences
from .expressions import Expressions, Locals
from .operators import binary
from .sequences import entries
from .values import Entry, Items, Owned, Range, Step, Steps, Unknown, Value, merge

_MOST_ROUNDS = 400

# One way of getting to a place in the code, and the local variables there.
Branch = tuple[Steps, Locals]


def _join(branches: list[Branch]) -> Branch:
    """The one branch that covers these, which exclude each other and are in the same loops."""
    steps, names = branches[-1]
    for other_steps, other in reversed(branches[:-1]):
        shared = 0
        while other_steps[shared : shared + 1] == steps[shared : shared + 1] != ():
            shared += 1
        first, second = (
            [step for step in own[shared:] if isinstance(step, Term)]
            for own in (other_steps, steps)
        )
        opposite = bool(first and second) and not_(first[0]) == second[0]
        test = first[0] if opposite else and_(*first)
        unset = Unknown("may not have been assigned")
        names = {n: merge(test, other.get(n, unset), names.get(n, unset)) for n in other | names}
        whole = opposite and len(first) == len(second) == 1
        steps = steps[:shared] + (() if whole else (or_(and_(*first), and_(*second)),))
    return steps, names


def _changed_names(nodes: list[ast.AST]) -> tuple[set[str], set[str]]:
    """The names that this code may rebind or change, and those that it only appends to."""
    changed: set[str] = set()
    appended: set[str] = set()
    for node in (node for root in nodes for node in ast.walk(root)):
        owner = getattr(getattr(node, "value", None), "id", None)
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            changed.add(node.id)
        elif owner and isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load):
            changed.add(owner)
        elif (
            owner and isinstance(node, ast.Attribute) and node.attr in ("append", "extend", "sort")
        ):
            (changed if node.attr == "sort" else appended).add(owner)
    return changed, appended - changed


class Frame(Expressions):
    """One call of a function. `alive` is false once the current branch has left."""

    def run(self, body: list[ast.stmt], generator: bool) -> Value:
        self.alive = True
        self._entry = self.path.steps
        self._depth = self.path.depth
        self._yielded: list[Entry] = []
        self._left: dict[type, list[Branch]] = {ast.Return: [], ast.Break: [], ast.Continue: []}
        self._block(body)
        if self.alive:
            self._leave(ast.Return, {"": None})
        returned = self._left[ast.Return]
        self.path.steps = self._entry
        if generator:
            return Items("iterator", self._yielded, self._depth)
        return _join(returned)[1][""] if returned else None

    def _block(self, body: list[ast.stmt]) -> None:
        for statement in body:
            if self.alive:
                self.path.line = statement.lineno
                self.path.spend()
                self._statement(statement)

    def _statement(self, node: ast.stmt) -> None:
        if isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign)):
            self._assignment(node)
        elif isinstance(node, ast.Expr):
            self._expression_statement(node.value)
        elif isinstance(node, ast.If):
            self._branch(self.test(node.test), partial(self._block, node.body), node.orelse)
        elif isinstance(node, ast.For) and not node.orelse:
            self._gather(ast.Break, partial(self._for, node))
        elif isinstance(node, ast.While) and not node.orelse:
            self._gather(ast.Break, partial(self._while, node))
        elif isinstance(node, ast.Return):
            if self.path.depth != self._depth:
                raise Unsupported("return inside a loop that cannot be unrolled")
            self._leave(ast.Return, {"": node.value and self.value(node.value, at_once=True)})
        elif isinstance(node, (ast.Break, ast.Continue)):
            self._leave(type(node), self.locals)
        elif isinstance(node, ast.Assert):
            self.path.require(self.test(node.test), "an assertion fails")
        elif isinstance(node, ast.Raise):
            self.path.require(FALSE, "an exception is raised")
            self.alive = False
        elif not isinstance(node, ast.Pass):
            raise Unsupported(f"this {type(node).__name__.lower()} statement")

    def _leave(self, way: type, names: Locals) -> None:
        self._left[way].append((self.path.steps, dict(names)))
        self.alive = False

    def _assignment(self, node: ast.Assign | ast.AnnAssign | ast.AugAssign) -> None:
        if isinstance(node, ast.AugAssign):
            old, operand = self.value(node.target, at_once=True), self.value(node.value)
            owned = isinstance(self.locals.get(getattr(node.target, "id", "")), Owned)

            op = type(node.op)

            def combine(a: Value, b: Value) -> Value:
                if isinstance(a, Items) and not owned:
                    raise Unsupported("changing a list that other names may refer to")
                return binary(self.path, op, a, b)

            new = self.path.each(combine, old, operand)
            self.assign(node.target, Owned(new) if owned else new)
        elif node.value is not None:
            value = self.value(node.value)
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            alone = len(targets) == 1 and isinstance(targets[0], ast.Name)
            if alone and sequences.kind_of(value) == "list" and self.makes_new_list(node.value):
                value = Owned(value)
            for target in targets:
                self.assign(target, value)

    def _expression_statement(self, node: ast.expr) -> None:
        here = self.path.steps[len(self._entry) :]
        if isinstance(node, ast.Yield):
            self._yielded.append((here, self.escaping(node.value and self.value(node.value))))
        elif isinstance(node, ast.YieldFrom):
            found = entries(self.path, self.value(node.value, at_once=True), unroll=self.unroll)
            self._yielded += [(here + steps, item) for steps, item in found]
        elif not (isinstance(node, ast.Call) and self._change_list(node)):
            self.value(node)

    def _change_list(self, call: ast.Call) -> bool:
        method, name = (
            getattr(call.func, "attr", ""),
            getattr(getattr(call.func, "value", 0), "id", ""),
        )
        if (method, len(call.args)) not in (
            ("append", 1),
            ("extend", 1),
            ("sort", 0),
        ) or call.keywords:
            return False
        given = [self.value(argument, at_once=method == "extend") for argument in call.args]
        owned = self.locals.get(name)
        if not isinstance(owned, Owned):
            raise Unsupported("changing a list that other names may refer to")
        if method == "sort":
            items = Items.of("list", sequences.sorted_items(self.path, owned.items))
        else:
            new = (
                entries(self.path, *given) if method == "extend" else [((), self.escaping(*given))]
            )
            items = Items("list", (*owned.items.entries, *new))
        self.locals[name] = Owned(items, owned.hidden)
        return True

    def _exits(self) -> int:
        return sum(map(len, self._left.values()))

    def _meet(self, branches: list[Branch], steps: Steps, exits: int) -> None:
        """Goes on from `branches`; from `steps` again, if no more than `exits` have left."""
        if self.alive:
            branches = [*branches, (self.path.steps, self.locals)]
        self.alive = bool(branches)
        if branches:
            joined, self.locals = _join(branches)
            self.path.steps = steps if self._exits() == exits else joined

    def _branch(self, test: Term, then: Callable[[], None], otherwise: list[ast.stmt]) -> None:
        test = self.path.simplified(test)
        if test.op == "bool":
            return then() if test.value else self._block(otherwise)
        steps, names, exits = self.path.steps, self.locals, self._exits()
        self.path.steps, self.locals = (*steps, test), dict(names)
        then()
        taken = [(self.path.steps, self.locals)] if self.alive else []
        self.path.steps, self.locals, self.alive = (*steps, not_(test)), names, True
        self._block(otherwise)
        return self._meet(taken, steps, exits)

    def _gather(self, way: type, run: Callable[[], None]) -> None:
        """Runs some code, then goes on from its end and from where it left by `way`."""
        steps, exits, count = self.path.steps, self._exits(), len(self._left[way])
        run()
        gathered = self._left[way][count:]
        del self._left[way][count:]
        self._meet(gathered, steps, exits)

    def _while(self, node: ast.While) -> None:
        for _ in range(_MOST_ROUNDS):
            test = self.test(node.test) if self.alive else FALSE
            if test.op != "bool":
                raise Unsupported("a while loop that runs a varying number of times")
            if not test.value:
                return
            self._gather(ast.Continue, lambda: self._block(node.body))
        raise Unsupported(f"a while loop of more than {_MOST_ROUNDS} rounds")

    def _for(self, node: ast.For) -> None:
        source = self.value(node.iter)
        for steps, item in entries(self.path, source, getattr(node.target, "id", "i"), self.unroll):
            if not self.alive:
                return
            guards = [step for step in steps if isinstance(step, Term)]
            if len(guards) == len(steps):
                self._branch(and_(*guards), partial(self._round, node, item, node.body), [])
            else:
                self._all_rounds(node, steps, item, source)

    def _round(self, node: ast.For, item: Value, body: list[ast.stmt]) -> None:
        self.assign(node.target, item)
        self._gather(ast.Continue, lambda: self._block(body))

    def _all_rounds(self, node: ast.For, steps: Steps, item: Value, source: Value) -> None:
        """Runs the body once for all rounds, which is right if no round sees another's effects."""
        outer, before, exits = self.path.steps, self.locals, self._exits()
        changed, appended = _changed_names([node.target, *node.body])
        lost = dict.fromkeys(changed, Unknown("changes in a loop that cannot be unrolled"))
        lists = {name: before[name] for name in appended if isinstance(before.get(name), Owned)}
        self.locals = {**before, **lost, **{name: Owned(Items("list", ()), True) for name in lists}}
        self.path.steps = outer + steps
        body = node.body
        if (
            isinstance(source, Range)
            and (stop := self._stop(node, steps[0], item, source)) is not None
        ):
            steps, body = (*steps, not_(stop)), body[1:]
            self.path.steps = outer + steps
        self._round(node, item, body)
        if self._exits() != exits or not self.alive:
            raise Unsupported("leaving a loop that cannot be unrolled")
        for name, old in lists.items():
            new = [(steps + inner, x) for inner, x in self.locals[name].items.entries]
            self.locals[name] = Owned(Items("list", (*old.items.entries, *new)), old.hidden)
        self.locals.update(lost)
        self.path.steps = outer

    def _stop(self, node: ast.For, loop: Step, item: Term, source: Range) -> Term | None:
        """The test of a leading `if test: break`. It is a mere guard if it stays true once true."""
        first = node.body[0]
        if (
            not isinstance(first, ast.If)
            or first.orelse
            or not isinstance(first.body[0], ast.Break)
        ):
            return None
        assert isinstance(loop, Loop)
        self.assign(node.target, item)
        stop, index = self.test(first.test), var(loop.name)
        following = index - 1 if not source.ascending and item == index else index + 1
        more = and_(loop.low <= following, following <= loop.high)
        stays = implies(and_(more, stop), substitute(stop, {loop.name: following}))
        self.path.require(
            stays if stop != TRUE else TRUE, "a break skips moves that its test allows"
        )
        return stop
