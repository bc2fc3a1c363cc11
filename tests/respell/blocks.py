"""Writes a block of moves as the body of a Python function, or as an iterable."""

from __future__ import annotations

from respell.games import Branch, Listed, Move, Powers, Span
from respell.phrases import names_in, plus


def indented(lines):
    return ["    " + line for line in lines or ["pass"]]


class Blocks:
    """The code sees the variables `names`. `write` gives the text of a position's expressions."""

    def __init__(self, phrases, names, write, hashable):
        self.phrases, self.names, self.write, self.hashable = phrases, names, write, hashable
        self.rng, self.pick, self.chance = phrases.rng, phrases.pick, phrases.chance
        self._depth = 0

    def body(self, block, top=False):
        """A function's statements. Only at the `top` may it return None for no moves."""
        way = self.rng.choice(("yield", "yield", "collect", "return", "return"))
        if way == "return" or not block:
            return self._returning(block, top)
        if way == "yield":
            lines = self.statements(block, None, "return")
            return lines if any("yield" in line for line in lines) else self._returning(block, top)
        name = self.rng.choice(("out", "options", "found", "res", "nxt"))
        kind = "set" if self.hashable and self.phrases.fancy and self.chance(0.3) else "list"
        ending = "return " + self.pick(name, f"tuple({name})", f"{name}")
        made = "set()" if kind == "set" else self.pick("[]", "list()")
        return [f"{name} = {made}", *self.statements(block, (name, kind), ending), ending]

    def _returning(self, block, top):
        if not block and top and self.chance(0.3):
            return [self.pick("return None", "return")]
        if len(block) == 1 and isinstance(block[0], Move) and block[0].when and self.chance(0.6):
            block = (Branch(((block[0].when, (block[0]._replace(when=None),)),)),)
        if len(block) != 1 or isinstance(block[0], Move) or self.chance(0.25):
            return [f"return {self.iterable(block)}"]
        early = self.chance(0.6)
        return self._branching(block[0], lambda inner: self._returning(inner, top), early)

    def _branching(self, branch, lines_of, early):
        """`early` promises that the lines of each case end by returning."""
        cases, otherwise = [(self.phrases.test(c), b) for c, b in branch.cases], branch.otherwise
        if len(cases) == 1 and self.chance(0.3):
            ((condition, block),) = branch.cases
            cases, otherwise = [(self.phrases.negated(condition), otherwise)], block
        lines = []
        for test, block in cases:
            lines += [
                f"{'elif' if lines and not early else 'if'} {test}:",
                *indented(lines_of(block)),
            ]
        last = lines_of(otherwise)
        return lines + (last if early or not last else ["else:", *indented(last)])

    def statements(self, block, sink, leave=None):
        """Yields the moves, or adds them to `sink`. Nothing follows if there is a way to `leave`."""
        lines = []
        for place, item in enumerate(block, 1):
            last = leave if place == len(block) else None
            if self.chance(0.25):
                lines.append(self._add_all(sink, self.iterable((item,))))
            elif isinstance(item, Move):
                inner = self._looping(item, item.loops, sink)
                if item.when and last and self.chance(0.5):
                    lines += [f"if {self.phrases.negated(item.when)}:", *indented([last]), *inner]
                elif item.when:
                    lines += [f"if {self.phrases.test(item.when)}:", *indented(inner)]
                else:
                    lines += inner
            else:
                ending = [last] if last and self.chance(0.5) else []
                lines += self._branching(
                    item, lambda b, ending=ending: self.statements(b, sink) + ending, bool(ending)
                )
        return lines

    def _add(self, sink, option):
        if sink is None:
            return f"yield {option}"
        name, kind = sink
        if kind == "set":
            return f"{name}.add({option})"
        return self.pick(
            f"{name}.append({option})", f"{name} += [{option}]", f"{name}.extend([{option}])"
        )

    def _add_all(self, sink, options):
        if sink is None:
            return self.pick(f"yield from {options}", f"for option in {options}: yield option")
        name, kind = sink
        if kind == "set":
            return f"{name}.update({options})"
        others = f"{name} += list({options})", f"{name} = {name} + list({options})"
        return self.pick(f"{name}.extend({options})", *others)

    def _option(self, move):
        parts = [self.write(part) for part in move.parts]
        if len(parts) == 1:
            return parts[0]
        self.rng.shuffle(parts)
        given = ", ".join(parts)
        self.phrases.imports["from grundy import split"] = None
        return self.pick(
            f"split({given})", f"split(*[{given}])", f"split(split({parts[0]}), {parts[1]})"
        )

    def _looping(self, move, loops, sink, may_continue=False):
        phrases = self.phrases
        if not loops:
            lines = [self._add(sink, self._option(move))]
            if self.chance(0.1):
                lines = [f"after = {self._option(move)}", self._add(sink, "after")]
            if move.keep is None:
                return lines
            if may_continue and self.chance(0.4):
                return [f"if {phrases.negated(move.keep)}:", "    continue", *lines]
            return [f"if {phrases.test(move.keep)}:", *indented(lines)]
        loop, name = loops[0], loops[0].name
        ascending = isinstance(loop, Span) and len(loops) == 1
        if ascending and move.keep and move.keep[:2] == ("<=", name) and self.chance(0.4):
            low, end = phrases.number(loop.low), phrases.number(plus(loop.high, 1))
            inner = self._looping(move._replace(keep=None), (), sink)
            stop = [f"if {phrases.negated(move.keep)}:", "    break"]
            return [f"for {name} in range({low}, {end}, {loop.step}):", *indented(stop + inner)]
        if isinstance(loop, Listed) or self.chance(0.3 if isinstance(loop, Powers) else 0.7):
            inner = self._looping(move, loops[1:], sink, may_continue=True)
            return [f"for {name} in {self._numbers(loop)}:", *indented(inner)]
        return self._counting(loop, self._looping(move, loops[1:], sink))

    def _counting(self, loop, inner):
        phrases, name = self.phrases, loop.name
        low, sign, step = (
            (1, "*", loop.base) if isinstance(loop, Powers) else (loop.low, "+", loop.step)
        )
        within, low_text = ("<=", name, loop.high), phrases.number(low)
        if (sign, step) == ("+", 1) and self.chance(0.25):
            if self.chance(0.5):
                heading = f"for {name} in {phrases.imported('itertools', 'count')}({low_text}):"
                return [heading, *indented([f"if {phrases.negated(within)}:", "    break", *inner])]
            within, low_text, sign = (">=", name, low), phrases.number(loop.high), "-"
        inner = [*inner, self.pick(f"{name} {sign}= {step}", f"{name} = {name} {sign} {step}")]
        if self.chance(0.25):
            inner = [f"if {phrases.negated(within)}:", "    break", *inner]
            return [f"{name} = {low_text}", "while True:", *indented(inner)]
        return [f"{name} = {low_text}", f"while {phrases.test(within)}:", *indented(inner)]

    def _numbers(self, loop):
        phrases = self.phrases
        if isinstance(loop, Listed):
            items = ", ".join(map(phrases.number, loop.items))
            text = self.rng.choice((f"({items},)", f"[{items}]", f"{{{items}}}"))
            constant = all(names_in(item) <= phrases.parameters.keys() for item in loop.items)
            text = phrases.constant(text) if constant and self.chance(0.3) else text
            return self.pick(text, text, f"sorted({text})", f"list({text})")
        if isinstance(loop, Powers):
            high, power = phrases.number(loop.high), f"{loop.base} ** e"
            return f"[{power} for e in range({high}.bit_length()) if {power} <= {high}]"
        return self._range(loop.low, loop.high, loop.step)

    def _range(self, low, high, step):
        number = self.phrases.number
        if step == 1 and self.chance(0.2):
            return f"range({number(high)}, {number(plus(low, -1))}, -1)"
        ends = [number(low), number(plus(high, 1)), str(step)][: 2 if step == 1 else 3]
        text = f"range({', '.join(ends[1:] if (low, step) == (0, 1) else ends)})"
        return self.pick(text, text, text, f"reversed({text})", f"list({text})")

    def iterable(self, block):
        """An expression that gives the moves of `block`, and may stand anywhere."""
        if not block:
            return self.rng.choice(("[]", "[]", "()", "set()", "range(0)"))
        if self._depth < 2 and self.chance(0.12):
            return self._helper(block)
        if len(block) > 1:
            pieces = [self.iterable((item,)) for item in block]
            if self.chance(0.25):
                return f"{self.phrases.imported('itertools', 'chain')}({', '.join(pieces)})"
            spread = ", ".join(f"*{piece}" for piece in pieces)
            return self.rng.choice(
                (f"[{spread}]", f"({spread},)", f"({' + '.join(f'list({p})' for p in pieces)})")
            )
        (item,) = block
        if isinstance(item, Move) and item.when is None:
            return self._comprehension(item)
        if isinstance(item, Move):
            item = Branch(((item.when, (item._replace(when=None),)),))
        text = self.iterable(item.otherwise)
        for condition, inner in reversed(item.cases):
            text = f"({self.iterable(inner)} if {self.phrases.test(condition)} else {text})"
        return text

    def _helper(self, block):
        name, arguments = self.phrases.fresh("options_of"), ", ".join(self.names)
        self._depth += 1
        lines = self.body(block)
        self._depth -= 1
        self.phrases.definitions += [f"def {name}({arguments}):", *indented(lines)]
        return f"{name}({arguments})"

    def _comprehension(self, move):
        phrases, brackets = (
            self.phrases,
            self.rng.choice(("[]", "[]", "()", "{}")[: 3 + self.hashable]),
        )
        if (stretch := self._stretch(move)) and self.chance(0.7):
            return stretch
        option = self._option(move)
        if not move.loops:
            text = f"{brackets[0]}{option},{brackets[1]}"
            if move.keep is None:
                return text
            return self.pick(
                f"({text} if {phrases.test(move.keep)} else ())",
                f"([{option}] * {phrases.number(move.keep)})",
            )
        if phrases.fancy and len(move.loops) == 1 and self.chance(0.4):
            name, numbers = move.loops[0].name, self._numbers(move.loops[0])
            if move.keep:
                numbers = f"filter(lambda {name}: {phrases.test(move.keep)}, {numbers})"
            return f"map(lambda {name}: {option}, {numbers})"
        clauses = "".join(f" for {loop.name} in {self._numbers(loop)}" for loop in move.loops)
        keep = f" if {phrases.test(move.keep)}" if move.keep else ""
        return f"{brackets[0]}{option}{clauses}{keep}{brackets[1]}"

    def _stretch(self, move):
        """The options as one range, if positions are plain numbers and they are one."""
        if len(self.names) > 1 or len(move.parts) > 1 or len(move.loops) != 1 or move.keep:
            return None
        (loop,), ((left,),), (heap,) = move.loops, move.parts, self.names
        if not isinstance(loop, Span) or loop.step != 1:
            return None
        if left == ("-", heap, loop.name):
            return self._range(("-", heap, loop.high), ("-", heap, loop.low), 1)
        return self._range(loop.low, loop.high, 1) if left == loop.name else None
