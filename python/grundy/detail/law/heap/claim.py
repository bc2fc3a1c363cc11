"""A periodic law as a claim that can be pasted into the rules file."""

from __future__ import annotations

import binascii
import textwrap
import zlib

_MAX_WRITTEN_OUT = 5000


def _table(planes: list[bytes]) -> tuple[str, str]:
    """What goes before the function, and the start of its body, which sets `values`."""
    count = len(planes[0])
    if count <= _MAX_WRITTEN_OUT:
        numbers = (int.from_bytes(bytes(parts), "little") for parts in zip(*planes))
        items = ", ".join(map(str, numbers)) + ("," if count == 1 else "")
        if len(items) <= 80:
            return "", f"    values = ({items})\n"
        lines = textwrap.wrap(items, 96, initial_indent=" " * 8, subsequent_indent=" " * 8)
        return "", "    values = (\n" + "\n".join(lines) + ",\n    )\n"
    packed = binascii.b2a_base64(zlib.compress(b"".join(planes), 1), newline=False).decode()
    text = "\n".join(packed[i : i + 96] for i in range(0, len(packed), 96))
    unpacked = f'zlib.decompress(base64.b64decode("""\n{text}\n"""))'
    head = f"import base64\nimport zlib\n\nPERIODIC_VALUES = {unpacked}\n"
    if len(planes) > 1:
        head += (
            f'PERIODIC_VALUES = [int.from_bytes(PERIODIC_VALUES[i::{count}], "little") '
            f"for i in range({count})]\n"
        )
    return head + "\n\n", "    values = PERIODIC_VALUES\n"


def claim_source(
    heap: str, outcomes: bool, planes: list[bytes], period: int, preperiod: int, saltus: int
) -> str:
    """`planes` hold byte 0, 1, ... of the values of heaps 0..preperiod + period - 1."""
    head, body = _table(planes)
    table = "values" if heap != "values" else "table"
    body = body.replace("values =", f"{table} =", 1)
    past = f"({heap} - {preperiod})" if preperiod else heap
    value = f"{table}[{f'{preperiod} + ' if preperiod else ''}{past} % {period}]"
    if saltus:
        value += f" + {past} // {period} * {saltus}"
    test = " == 1" if outcomes else ""
    if preperiod:
        body += f"    if {heap} < {preperiod}:\n        return {table}[{heap}]{test}\n"
    kind = "wins" if outcomes else "grundy"
    return f"{head}def claim_{kind}({heap}):\n{body}    return {value}{test}\n"
