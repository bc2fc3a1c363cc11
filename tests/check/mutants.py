"""The slips that a translator may make, as changes to the text that it reads."""

import ast

KINDS = ("dropped branch", "off-by-one bound", "swapped guard")
_NEXT_TO = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}


def _shifted(node, step):
    return ast.BinOp(node, ast.Add(), ast.Constant(step))


def _changes(node, kind, rng):
    """(holder, field, new value) for each slip of this kind at `node`."""
    if isinstance(node, (ast.If, ast.IfExp)):
        if kind == "dropped branch":
            yield node, "test", ast.Constant(rng.random() < 0.3)
        if kind == "swapped guard":
            yield node, "test", ast.UnaryOp(ast.Not(), node.test)
    if isinstance(node, ast.comprehension) and node.ifs:
        if kind == "dropped branch":
            yield node, "ifs", node.ifs[1:]
        if kind == "swapped guard":
            yield node, "ifs", [ast.UnaryOp(ast.Not(), node.ifs[0]), *node.ifs[1:]]
    if isinstance(node, ast.BoolOp) and kind == "dropped branch":
        yield node, "values", [rng.choice(node.values)] * 2
    if kind != "off-by-one bound":
        return
    step = rng.choice((-1, 1))
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "range":
        place = rng.randrange(min(len(node.args), 2))
        yield (
            node,
            "args",
            [_shifted(x, step) if i == place else x for i, x in enumerate(node.args)],
        )
    if isinstance(node, ast.Compare):
        op = type(node.ops[0])
        if op in _NEXT_TO:
            yield node, "ops", [_NEXT_TO[op](), *node.ops[1:]]
        elif op in (ast.Eq, ast.NotEq):
            yield node, "left", _shifted(node.left, step)


def mutant(source, kind, rng):
    """`source` with one slip, or None if there is no place for one."""
    tree = ast.parse(source)
    changes = [change for node in ast.walk(tree) for change in _changes(node, kind, rng)]
    if not changes:
        return None
    setattr(*rng.choice(changes))
    return ast.unparse(ast.fix_missing_locations(tree)) + "\n"
