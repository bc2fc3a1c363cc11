"""What a statement says besides the rules: the ranges, the input format and the judge's words."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from random import Random
from typing import TYPE_CHECKING, Any

from grundy.detail.contest import host
from grundy.detail.contest.formats import Case, Format, Shape
from grundy.detail.contest.space import Space, item_of, span
from grundy.detail.rules import catalog
from grundy.detail.rules.domain import Domain, Fixed, ListOf, Span, Word
from grundy.detail.rules.errors import BadInput, did_you_mean, shortened
from grundy.detail.rules.game import Game

if TYPE_CHECKING:
    from grundy.detail.rules.domain import Field

DEFAULT_LENGTH = 8
_OUTCOMES = ("win", "loss", "draw")


def as_input(name: str, value: Any) -> Any:
    """A value as an input holds it: integers, words and tuples of them."""
    if isinstance(value, (list, tuple, set, frozenset)):
        items = sorted(value) if isinstance(value, (set, frozenset)) else value
        return tuple(as_input(name, item) for item in items)
    if isinstance(value, (int, str)):
        return value if isinstance(value, str) else int(value)
    raise BadInput(f"a judge's input cannot hold {name}={shortened(repr(value), 40)}")


def _shape_of_value(value: Any, depth: int) -> Shape:
    """`depth` is the guess for a list that is empty."""
    if not isinstance(value, tuple):
        return Shape(0, isinstance(value, str))
    inner = _shape_of_value(value[0], depth - 1) if value else Shape(max(depth - 1, 0), False)
    return Shape(inner.depth + 1, inner.text)


def _shape_of(field: Field, depth: int = 0) -> Shape:
    if isinstance(field, Fixed):
        return _shape_of_value(field.value, depth)
    if isinstance(field, ListOf):
        return Shape(_shape_of(field.item).depth + 1, isinstance(item_of(field), Word))
    return Shape(0, isinstance(field, Word))


class Statement:
    """The command line of `stress`, `emit` or `tests`, checked against the rules.

    known:    the names of a test that the rules know; the others are lengths, or are ignored.
    sampled:  the names that the rules' `sample` gives.
    unstated: the lengths for which the range 1..`max_length` was assumed.
    counts:   the range of the count of tests, if one was given.
    """

    def __init__(self, request: host.Request, max_length: int = DEFAULT_LENGTH) -> None:
        if not request.words:
            raise BadInput("name a GAME: a rules file, or one from 'grundy list'")
        self.rules = rules = catalog.load(request.words[0])
        self.misere = request.has("--misere")
        self.first: str = request.get("--first", "left")
        if self.misere and rules.has_result:
            host.note("warning: --misere does not change what the rules' result says")
        self._request = request
        self.format = self._format()
        domain = self._domain(self.format)
        self.typed = domain.typed
        self.fields: dict[str, Field] = dict(domain.fields)
        self.game = Game(rules, domain.fixed(), self.misere)
        self.counts = self._counts()
        example = self.sample(Random(0), 3)
        self.sampled = list(example)
        self.unstated: list[str] = []
        self._complete(example, max_length)
        self.shapes = {
            name: _shape_of(
                Fixed(example[name]) if name in example else self.fields[name], len(field.sizes)
            )
            for name, field in self.format.fields.items()
            if name in example or name in self.fields
        }
        self._check_shapes()
        self.space = Space(self.fields, self.format, max_length)
        self.known = self._known([*self.fields, *example])
        self.words = self._words()

    def sample(self, rng: Random, size: int) -> Case:
        """What the rules' `sample` gives, with the lengths that follow from it."""
        if "sample" not in self.rules.functions:
            return {}
        try:
            values = self.game.namespace["sample"](rng, size)
        except BaseException as error:
            self.game.fail(error, "sample", f"rng, size={size}")
        where = f"{self.rules.path}:{self.rules.functions['sample'].lineno}"
        if not isinstance(values, dict):
            raise BadInput(f"{where}: sample must return a dict from names to values")
        for name in values:
            if name not in self.format.fields:
                raise BadInput(f"{where}: sample gives '{name}', which the input format lacks")
        return self.with_lengths({name: as_input(name, value) for name, value in values.items()})

    def _known(self, given: list[str]) -> list[str]:
        """In `n; piles[n]`, where `start` takes the piles, n is a length even if `moves` has an n."""
        rules = self.rules
        starts = any(
            name in rules.start_names and name not in rules.position_names for name in given
        )
        names = rules.start_names if starts else (*rules.start_names, *rules.position_names)
        mere = self.space.lengths - {*names}
        known = (name for name in given if name in rules.names and name not in mere)
        return list(dict.fromkeys([*known, *(name for name in given if name in rules.parameters)]))

    def with_lengths(self, values: Case) -> Case:
        """`values`, to which the lengths that follow from its lists and words are added."""
        for name, field in self.format.fields.items():
            value = values.get(name)
            for size in field.sizes:
                if isinstance(value, (tuple, str)):
                    size.solve(len(value), values)
                    value = value[0] if value else None
        return values

    def _setting(self, option: str, name: str) -> tuple[str | None, str]:
        if self._request.has(option):
            return self._request.get(option), option
        value = self.rules.parameters.get(name)
        if value is None and name in self.rules.sources[0].bindings:
            value = Game(self.rules, {}).namespace.get(name)
        if value is not None and not isinstance(value, str):
            raise BadInput(f"{self.rules.path}: {name} must be a string")
        return value, f"{name} of {self.rules.path}"

    def _format(self) -> Format:
        text, origin = self._setting("--input", "judge_input")
        if text is not None:
            return Format(text, origin)
        fields = self._domain(None).fields
        shapes = {n: _shape_of(f) for n, f in fields.items() if not isinstance(f, Fixed)}
        if not shapes or any(shape.depth for shape in shapes.values()):
            raise BadInput("describe the judge's input, as in --input 't; t*(n; a[n])'")
        host.note(f"no --input was given, so it is '{' '.join(shapes)}'")
        return Format(" ".join(shapes))

    def _domain(self, form: Format | None) -> Domain:
        """The ranges, which may also name what only the format knows."""
        lenient = copy.copy(self.rules)
        if form is not None:
            sizes = (size for field in form.fields.values() for size in field.sizes)
            own = {*form.fields, str(form.count), *(n for size in sizes for n in size.end.names)}
            extra = own - {*self.rules.names}
            lenient.parameters = {**dict.fromkeys(extra, 0), **lenient.parameters}
        try:
            return Domain(lenient, self._request.words[1:])
        except BadInput:
            if form is not None:
                self._refuse_unknown(form, [w.partition("=")[0] for w in self._request.words[1:]])
            raise

    def _refuse_unknown(self, form: Format, given: list[str]) -> None:
        lengths = {n for f in form.fields.values() for size in f.sizes for n in size.end.names}
        for size in (size for field in form.fields.values() for size in field.sizes):
            for name in sorted(size.end.names - {*form.fields, *self.rules.names, *given}):
                form.fail(
                    form.text.index(name, size.at),
                    f"'{name}' must be a number that is read earlier, or have a range",
                )
        for name, field in form.fields.items():
            if name not in (*self.rules.names, *given, *lengths):
                form.fail(
                    field.at,
                    f"neither the rules nor the ranges name '{name}'."
                    + did_you_mean(name, self.rules.names),
                )

    def _counts(self) -> tuple[int, int] | None:
        name = self.format.count
        if not isinstance(name, str):
            return None
        if name in self.rules.names:
            self.format.fail(
                self.format.text.index("*"),
                f"'{name}' belongs to the rules, so it cannot count the tests; a list is a[{name}]",
            )
        field = self.fields.pop(name, None)
        if field is None:
            return None
        if isinstance(field, Fixed) and type(field.value) is int and field.value > 0:
            return field.value, field.value
        if isinstance(field, Span) and field.high and not field.low.names | field.high.names:
            if field.high.at({}) >= max(field.low.at({}), 1):
                return max(field.low.at({}), 1), field.high.at({})
        raise BadInput(f"the count of tests needs a range such as {name}=1..100")

    def _complete(self, example: Case, max_length: int) -> None:
        """Gives each name of the format a field, and checks that the format holds every range."""
        form, fields = self.format, self.fields
        self._refuse_unknown(form, [*fields, *example])
        for name in form.fields:
            field = fields.get(name)
            if isinstance(field, Fixed):
                fields[name] = Fixed(as_input(name, field.value))
        lengths = {n for f in form.fields.values() for size in f.sizes for n in size.end.names}
        defaults = {**self.game.defaults(self.game.move_names[0]), **self.rules.parameters}
        for name, item in form.fields.items():
            if name not in (*fields, *example, *lengths):
                if name not in defaults:
                    hint = "[1..9]" if item.sizes else "1..100"
                    form.fail(item.at, f"'{name}' needs a range, such as {name}={hint}")
                fields[name] = Fixed(as_input(name, defaults[name]))
        fixed = self.with_lengths({n: f.value for n, f in fields.items() if isinstance(f, Fixed)})
        assumed: dict[str, Field] = {}
        for name in sorted(lengths - {*fields, *example}):
            if name in fixed or (name in defaults and name not in form.fields):
                assumed[name] = Fixed(fixed.get(name, defaults.get(name)))
            elif name in form.fields:
                assumed[name] = span(1, max_length)
                self.unstated.append(name)
        self.fields = {**assumed, **fields}
        for name, field in fields.items():
            if not isinstance(field, Fixed) and name not in (*form.fields, *lengths):
                form.fail(len(form.text), f"'{name}' has a range, but the input does not hold it")
            item = item_of(field)  # type: ignore[assignment]
            if isinstance(item, Span) and item.high and not item.low.names | item.high.names:
                if item.low.at({}) > item.high.at({}):
                    raise BadInput(f"the range {name}={self.typed[name]} is empty")

    def _check_shapes(self) -> None:
        form = self.format
        read = {name for name, field in self.fields.items() if isinstance(field, Fixed)}
        for name, field in form.fields.items():
            depth, text = self.shapes[name]
            if not depth <= len(field.sizes) <= depth + text:
                what = "a list" if depth else "a word" if text else "a number"
                form.fail(
                    field.at,
                    f"'{name}' is {what} here, so write {name}{'[n]' * (depth or text)}"
                    + f", or give it a range such as {name}=[1..9]" * (not depth and not text),
                )
            for place, size in enumerate(field.sizes):
                for used in sorted(size.end.names):
                    of_a_word = place == depth and used in (*self.fields, *self.sampled)
                    if (used not in read and not of_a_word) or self._is_list(used):
                        at = form.text.index(used, size.at)
                        form.fail(at, f"'{used}' must be a number that is read before {name}")
            read.add(name)

    def _is_list(self, name: str) -> bool:
        return self.shapes.get(name, Shape(0, False)) != Shape(0, False)

    def _words(self) -> Mapping[str, str]:
        text, origin = self._setting("--answers", "judge_answers")
        self.words_given = text is not None
        words = [
            word.strip() for word in ("first/second/draw" if text is None else text).split("/")
        ]
        if len(words) not in (2, 3) or not all(words):
            raise BadInput(f"{origin} must be WIN/LOSS or WIN/LOSS/DRAW, not '{text}'")
        return dict(zip(_OUTCOMES, words))
