"""Runs a function's statements on symbolic values, merging the branches as they meet again."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from ..guarded import Loop, Unsupported
from ..terms import FALSE, ONE, TRUE, ZERO, Term, and_, apply, implies, not_, or_, substitute, var
from . import folds, long_lists, sequences
from .counters import Limit, leading_break, limit_of, powers, update_of
from .expressions import Expressions, Locals
from .operators import binary
from .sequences import entries
from .values import (
    ANY_ORDER,
    Entry,
    Items,
    Owned,
    Range,
    Step,
    Steps,
    Unknown,
    Value,
    Wrapped,
    merge,
)

_MAX_ROUNDS = 400
_CHANGING = ("sort", "pop", "insert", "remove")
_APPENDING = ("append", "extend")
_CARRIED = Unknown("changes in a loop that cannot be unrolled")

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


def _changed_names(nodes: Sequence[ast.AST]) -> tuple[set[str], set[str]]:
    """The names that this code may rebind or change, and those that it only appends to."""
    changed: set[str] = set()
    appended: set[str] = set()
    for node in (node for root in nodes for node in ast.walk(root)):
        owner = getattr(getattr(node, "value", None), "id", None)
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            changed.add(node.id)
        elif owner and isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load):
            changed.add(owner)
        elif owner and isinstance(node, ast.Attribute) and node.attr in _CHANGING + _APPENDING:
            (changed if node.attr in _CHANGING else appended).add(owner)
    return changed, appended - changed


def _is_integer(value: Value) -> bool:
    return isinstance(value, Term) and not value.is_condition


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
        if self.path.whole is not None and self._resize_list(node):
            return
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

    def _resize_list(self, node: ast.stmt) -> bool:
        """Runs `del a[i]`, or a call of `insert`, `remove` or `pop`, if it is one of them."""
        targets = node.targets if isinstance(node, (ast.Delete, ast.Assign)) else []
        if isinstance(node, ast.Delete):
            target = targets[0]
            if targets[1:] or not isinstance(target, ast.Subscript):
                return False
            if isinstance(target.slice, ast.Slice):
                self.assign(target, ())
                return True
            owner, method, arguments, targets = target.value, "pop", [target.slice], []
        else:
            call = node.value if isinstance(node, (ast.Expr, ast.Assign)) else None
            if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Attribute):
                return False
            owner, method, arguments = call.func.value, call.func.attr, call.args
            if call.keywords:
                return False
        known = (method, len(arguments)) in (("pop", 0), ("pop", 1), ("insert", 2), ("remove", 1))
        if not known or not isinstance(owner, ast.Name):
            return False
        index, *new = [self.value(argument) for argument in arguments] or [-ONE]
        items, returned = self.private(owner.id), None
        if method == "pop":
            returned = long_lists.item_at(self.path, items, index)
            items = long_lists.without_item(self.path, items, index)
        elif method == "remove":
            items = long_lists.without_value(self.path, items, index)
        else:
            added: list[Entry] = [((), self.escaping(*new))]
            index = sequences.integer(index)
            items = long_lists.with_slice(self.path, items, index, index, added)
        self.locals[owner.id] = Owned(items)
        for each in targets:
            self.assign(each, returned)
        return True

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
            if len(targets) == 1:
                value = self._owned_if_new(targets[0], node.value, value)
            for target in targets:
                self.assign(target, value)

    def _owned_if_new(self, target: ast.expr, source: ast.expr, value: Value) -> Value:
        if isinstance(target, ast.Tuple) and isinstance(source, ast.Tuple):
            starred = any(isinstance(node, ast.Starred) for node in target.elts + source.elts)
            if not starred and len(target.elts) == len(source.elts):
                return tuple(map(self._owned_if_new, target.elts, source.elts, value))
        is_list = isinstance(target, ast.Name) and sequences.kind_of(value) == "list"
        return Owned(value) if is_list and self.makes_new_list(source) else value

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
        # `extend` appends as it goes, which a generator that reads the list would see.
        read = {
            node.id for each in call.args for node in ast.walk(each) if isinstance(node, ast.Name)
        }
        lazy = any(isinstance(each, ast.GeneratorExp) for each in call.args)
        at_once = method == "extend" and not (lazy and name in read)
        given = [self.value(argument, at_once) for argument in call.args]
        owned = self.locals.get(name)
        if not isinstance(owned, Owned):
            raise Unsupported("changing a list that other names may refer to")
        if method == "sort" and long_lists.is_long(self.path, owned.items):
            items = long_lists.sorted_list(self.path, owned.items, FALSE)
        elif method == "sort":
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
        counts = update_of(node.body[-1]) is not None and leading_break(node.body) is not None
        for _ in range(_MAX_ROUNDS):
            test = self.test(node.test) if self.alive else FALSE
            if test == FALSE:
                return
            if test != TRUE or (counts and isinstance(node.test, ast.Constant)):
                self._counting_while(node)
                return
            self._gather(ast.Continue, lambda: self._block(node.body))
        raise Unsupported(f"a while loop of more than {_MAX_ROUNDS} rounds")

    def _counting_while(self, node: ast.While) -> None:
        """`while test: ...; t += 1`, or `t *= 2`, where nothing else carries over."""
        refusal = Unsupported("a while loop that does not simply count up to a bound")
        *body, last = node.body
        inner = [child for statement in body for child in ast.walk(statement)]
        update = update_of(last)
        if update is None or update[0] in _changed_names(body)[0]:
            raise refusal
        name, op, amount_node = update
        start, target = sequences.integer(self.value(ast.Name(name))), ast.Name(name, ast.Store())
        with self._forgetting(node.body):
            amount = sequences.integer(self.value(amount_node))
        grows = op in ("*", "<<")
        if any(isinstance(n, ast.Continue) for n in inner) or self.locals[name].is_condition:
            raise refusal
        if not grows and (amount.op != "int" or amount.value == 0):
            raise refusal
        step, stop = -amount if op == "-" else amount, leading_break(body)
        test = (
            node.test
            if stop is None
            else ast.BoolOp(ast.And(), [node.test, ast.UnaryOp(ast.Not(), stop)])
        )
        limit = self._limit(target, node.body, test, start, grows or step.value > 0)
        if limit is None:
            raise refusal
        if grows:
            factor = amount if op == "*" else binary(self.path, ast.LShift, ONE, amount)
            found = [powers(self.path, start, factor, limit.last)]
        else:
            ascending = step.value > 0
            numbers = Range(start, limit.last + (1 if ascending else -1), step, ascending)
            found = entries(self.path, numbers, name, self.unroll)
        self._rounds(target, body[stop is not None :], [((limit.guard, *s), x) for s, x in found])
        self.locals[name] = _CARRIED

    def _for(self, node: ast.For) -> None:
        source, body, hint = self.value(node.iter), node.body, getattr(node.target, "id", "i")
        stop, guard = leading_break(body), TRUE
        counts = isinstance(source, Range) and isinstance(node.target, ast.Name)
        endless = isinstance(source, Wrapped) and source.kind == "count"
        if endless and self.value(getattr(node.iter, "func", node.iter)) is not itertools.count:
            raise Unsupported("an iterator that may be read twice")
        if stop is not None and (
            endless or (counts and not sequences.is_unrolled(source, self.unroll))
        ):
            start, ascending = (
                (source.contents[0], True) if endless else (source.start, source.ascending)
            )
            limit = self._limit(node.target, body, ast.UnaryOp(ast.Not(), stop), start, ascending)
            if limit is not None:
                end = limit.last + (1 if ascending else -1)
                end = end if endless else apply("min" if ascending else "max", source.stop, end)
                source = Range(start, end, ONE if endless else source.step, ascending)
                guard, body = limit.guard, body[1:]
        found = [((guard, *s), x) for s, x in entries(self.path, source, hint, self.unroll)]
        self._rounds(node.target, body, found, source if counts and body is node.body else None)
        if body is not node.body:
            self.locals[hint] = _CARRIED

    @contextmanager
    def _forgetting(self, code: Sequence[ast.AST]) -> Iterator[None]:
        """The block stands for every round of `code`, so it can read neither what `code` changes
        nor an iterator made before it."""
        before, outer = self.locals, self.path.steps
        self.path.steps += (ANY_ORDER,)
        self.locals = {**before, **dict.fromkeys(set().union(*_changed_names(code)), _CARRIED)}
        yield
        self.locals, self.path.steps = before, outer

    def _limit(
        self, target: ast.expr, body: list[ast.stmt], test: ast.expr, start: Term, ascending: bool
    ) -> Limit | None:
        """Where `test` stops the counter `target`, if the test can never raise."""
        counter, obligations = var(self.path.fresh("counter'")), self.path.obligations
        self.path.obligations = {}
        with self._forgetting(body):
            self.assign(target, counter)
            holds = self.test(test)
        risky, self.path.obligations = self.path.obligations, obligations
        return None if risky else limit_of(holds, counter, start, ascending)

    def _rounds(
        self,
        target: ast.expr,
        body: list[ast.stmt],
        found: list[Entry],
        source: Range | None = None,
    ) -> None:
        for steps, item in found:
            if not self.alive:
                return
            guards = [step for step in steps if isinstance(step, Term)]
            if len(guards) == len(steps):
                self._branch(and_(*guards), partial(self._round, target, item, body), [])
            else:
                self._all_rounds(target, body, (tuple(s for s in steps if s != TRUE), item), source)

    def _round(self, target: ast.expr, item: Value, body: list[ast.stmt]) -> None:
        self.assign(target, item)
        self._gather(ast.Continue, lambda: self._block(body))

    def _all_rounds(
        self, target: ast.expr, body: list[ast.stmt], entry: Entry, source: Range | None
    ) -> None:
        """Runs the body once for all rounds, which is right if no round sees another's effects."""
        (steps, item), outer, before, exits = entry, self.path.steps, self.locals, self._exits()
        changed, appended = _changed_names([target, *body])
        lost: Locals = dict.fromkeys(changed, _CARRIED)
        lists = {name: before[name] for name in appended if isinstance(before.get(name), Owned)}
        self.locals = {**before, **lost, **{name: Owned(Items("list", ()), True) for name in lists}}
        totals = folds.accumulators([target, *body]) if self.path.whole is not None else {}
        totals = {name: op for name, op in totals.items() if _is_integer(before.get(name))}
        self.locals.update(dict.fromkeys(totals, ZERO))
        self.path.steps = outer + steps
        stop = leading_break(body)
        if source is not None and stop is not None:
            self.assign(target, item)
            steps, body = (
                (*steps, not_(self._lasting(self.test(stop), steps[0], item, source))),
                body[1:],
            )
            self.path.steps = outer + steps
        self._round(target, item, body)
        if self._exits() != exits or not self.alive:
            raise Unsupported("leaving a loop that cannot be unrolled")
        for name, old in lists.items():
            new = [(steps + inner, x) for inner, x in self.locals[name].items.entries]
            self.locals[name] = Owned(Items("list", (*old.items.entries, *new)), old.hidden)
        self.path.steps = outer
        for name, op in totals.items():
            added = folds.fold(self.path, op, [(steps, self.locals[name])], sequences.integer)
            lost[name] = folds.combined(op, before[name], added)
        self.locals.update(lost)

    def _lasting(self, stop: Term, loop: Step, item: Term, source: Range) -> Term:
        """A leading `if stop: break` is a mere guard, provided that it stays true once true."""
        assert isinstance(loop, Loop)
        index = var(loop.name)
        following = index - 1 if not source.ascending and item == index else index + 1
        more = and_(loop.low <= following, following <= loop.high)
        stays = implies(and_(more, stop), substitute(stop, {loop.name: following}))
        self.path.require(stays, "a break skips moves that its test allows")
        return stop
