"""Builtins, and math, functools, operator, calendar and bisect."""

from __future__ import annotations

from collections.abc import Iterator
from math import gcd
from typing import Any

Items = Iterator[Any]


def contains(items: Any, wanted: Any, /) -> bool:
    for item in items:
        if item == wanted:
            return True
    return False


def first(items: Any, /) -> Any:
    for item in items:
        return item
    raise StopIteration


def first_or(items: Any, default: Any, /) -> Any:
    for item in items:
        return item
    return default


def keys_of(items: Any, key: Any, /) -> Items:
    return (item if key is None else key(item) for item in items)


def row_length(row: Any, /) -> int:
    """The length of what is to be walked by its indices."""
    if isinstance(row, dict):
        raise NotImplementedError("zip(*rows) of dicts")
    return len(row)


def transposed(rows: Any, /) -> Items:
    count = min((row_length(row) for row in rows), default=0)
    for index in range(count):
        yield tuple(row[index] for row in rows)
    if count != min((len(row) for row in rows), default=0):
        raise ValueError  # the rows grew meanwhile


def builtins_any(items: Any, /) -> bool:
    for item in items:
        if item:
            return True
    return False


def builtins_all(items: Any, /) -> bool:
    for item in items:
        if not item:
            return False
    return True


def builtins_filter(test: Any, items: Any, /) -> Items:
    return (item for item in items if (item if test is None else test(item)))


def builtins_divmod(a: Any, b: Any, /) -> Any:
    return a // b, a % b


def digits_of(number: int, base: int, /) -> str:
    rest, digits = abs(number), []
    while rest:
        digits.append("0123456789abcdef"[rest % base])
        rest //= base
    return "".join(digits[::-1]) or "0"


def builtins_bin(number: int, /) -> str:
    return ("-0b" if number < 0 else "0b") + digits_of(number, 2)


def builtins_oct(number: int, /) -> str:
    return ("-0o" if number < 0 else "0o") + digits_of(number, 8)


def builtins_hex(number: int, /) -> str:
    return ("-0x" if number < 0 else "0x") + digits_of(number, 16)


def builtins_format(number: Any, form: str, /) -> str:
    if not isinstance(number, int):
        raise NotImplementedError("a format for anything but an int")
    base = (10, 2, 8, 16)["dbox".index(form[-1])]
    text = ("-" if number < 0 else "") + digits_of(number, base)
    width = form[:-1]
    if not width:
        return text
    if not width.isdigit():
        raise ValueError
    return text.zfill(int(width)) if width[0] == "0" else text.rjust(int(width))


def gcd_of(numbers: Any, /) -> int:
    common = 0
    for number in numbers:
        common = gcd(common, number)
    return common


def math_lcm(*numbers: int) -> int:
    least = 1
    for number in numbers:
        least = least // gcd(least, number) * abs(number) if least and number else 0
    return least


def math_prod(numbers: Any, /, *, start: Any = 1) -> Any:
    product = start
    for number in numbers:
        product *= number
    return product


def math_perm(n: int, k: int, /) -> Any:
    if n < 0 or k < 0:
        raise ValueError
    return math_prod(range(n - k + 1, n + 1)) if k <= n else 0


def math_factorial(n: int, /) -> Any:
    return math_perm(n, n)


def math_comb(n: int, k: int, /) -> int:
    if n < 0 or k < 0:
        raise ValueError
    ways = int(k <= n)
    for taken in range(min(k, n - k)):
        ways = ways * (n - taken) // (taken + 1)
    return ways


def functools_reduce(combine: Any, items: Any, /, *initial: Any) -> Any:
    if initial:
        value = initial[0]
        for item in items:
            value = combine(value, item)
        return value
    started = False
    for item in items:
        value = combine(value, item) if started else item
        started = True
    return value


def functools_partial(function: Any, /, *given: Any) -> Any:
    return lambda *more: function(*given, *more)


def operator_add(a: Any, b: Any, /) -> Any:
    return a + b


def operator_sub(a: Any, b: Any, /) -> Any:
    return a - b


def operator_mul(a: Any, b: Any, /) -> Any:
    return a * b


def operator_xor(a: Any, b: Any, /) -> Any:
    return a ^ b


def operator_or_(a: Any, b: Any, /) -> Any:
    return a | b


def operator_and_(a: Any, b: Any, /) -> Any:
    return a & b


def operator_neg(a: Any, /) -> Any:
    return -a


def operator_eq(a: Any, b: Any, /) -> Any:
    return a == b


def operator_ne(a: Any, b: Any, /) -> Any:
    return a != b


def operator_itemgetter(index: Any, /) -> Any:
    return lambda items: items[index]


def calendar_isleap(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def calendar_monthrange(year: int, month: int) -> tuple[int, int]:
    if not (1 <= month <= 12 and 1 <= year <= 9999):
        raise ValueError
    # Counted from March, so that the leap day ends a year.
    years, months = divmod(12 * year + month - 3, 12)
    days = years + years // 4 - years // 100 + years // 400 + (153 * months + 2) // 5
    length = 28 + calendar_isleap(year) if month == 2 else 30 + (month + month // 8) % 2
    return (days + 2) % 7, length


def bisect_bisect_left(a: Any, x: Any, lo: int = 0, hi: Any = None) -> int:
    if lo < 0:
        raise ValueError
    end = len(a) if hi is None else hi
    while lo < end:
        middle = (lo + end) // 2
        lo, end = (middle + 1, end) if a[middle] < x else (lo, middle)
    return lo


def bisect_bisect_right(a: Any, x: Any, lo: int = 0, hi: Any = None) -> int:
    if lo < 0:
        raise ValueError
    end = len(a) if hi is None else hi
    while lo < end:
        middle = (lo + end) // 2
        lo, end = (lo, middle) if x < a[middle] else (middle + 1, end)
    return lo


def bisect_insort_right(a: Any, x: Any) -> None:
    a.insert(bisect_bisect_right(a, x), x)


def bisect_insort(a: Any, x: Any) -> None:
    bisect_insort_right(a, x)


def bisect_bisect(a: Any, x: Any, lo: int = 0, hi: Any = None) -> int:
    return bisect_bisect_right(a, x, lo, hi)


def bisect_insort_left(a: Any, x: Any) -> None:
    a.insert(bisect_bisect_left(a, x), x)
