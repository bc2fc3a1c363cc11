"""What the parts of the translator ask of one another."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from grundy.detail.compile.frames import Frames
from grundy.detail.compile.tree import Expr

Keywords = Mapping[str, Expr]


class Lowering(Frames, ABC):
    @abstractmethod
    def evaluate(self, node: ast.expr) -> Expr:
        """Adds the statements that an expression needs, and gives its value."""

    @abstractmethod
    def execute(self, statements: Sequence[ast.stmt]) -> None: ...

    @abstractmethod
    def assign(self, target: ast.expr, value: Expr) -> None: ...

    @abstractmethod
    def call(self, function: Expr, arguments: Sequence[Expr], keywords: Keywords) -> Expr: ...

    @abstractmethod
    def library(self, name: str, *arguments: Expr) -> Expr:
        """Calls a function of the prelude."""

    @abstractmethod
    def is_class_of(self, value: Expr, name: Expr) -> Expr:
        """`type(value) is name`."""

    @abstractmethod
    def global_value(self, name: str) -> Expr: ...
