"""A mypy plugin for names that are only strings: elements' ids, and messages with their values."""

import ast
import json
import re
from collections.abc import Callable
from pathlib import Path
from string import Formatter

from mypy.nodes import ARG_NAMED, ARG_STAR2, CallExpr, ConditionalExpr, Expression, StrExpr
from mypy.plugin import FunctionContext, MethodContext, Plugin, ReportConfigContext
from mypy.types import Type

_ROOT = Path(__file__).parents[1]
_MARKUP = ("index.html", "web/sheets.html")
_TAKE_AN_ID = (
    *(
        f"web.page.platform.dom.{name}"
        for name in "el put text show enable press on set_options".split()
    ),
)
_TAKE_A_KEY = (
    "web.page.model.words.t",
    *(f"knightcore.rules.reasons.{name}" for name in ("phrase", "Reason")),
    *(f"knightcore.rules.errors.{name}" for name in ("bad_input", "bad_route", "over_limit")),
)


def _literals(expression: Expression) -> list[str]:
    if isinstance(expression, ConditionalExpr):
        return _literals(expression.if_expr) + _literals(expression.else_expr)
    return [expression.value] if isinstance(expression, StrExpr) else []


class Names(Plugin):
    def _read(self) -> tuple[set[str], dict[str, list[str]]]:
        if not hasattr(self, "_names"):
            source = ast.parse((_ROOT / "knightcore/rules/messages.py").read_bytes()).body[-1]
            assert isinstance(source, ast.Assign)
            messages = ast.literal_eval(source.value) | json.loads(
                (_ROOT / "web/locales/en.json").read_bytes()
            )
            fields = {
                key: sorted({part[1] for part in Formatter().parse(text) if part[1]})
                for key, text in messages.items()
            }
            markup = "".join((_ROOT / name).read_text("utf-8") for name in _MARKUP)
            self._names = (set(re.findall(r' id="([\w-]+)"', markup)), fields)
        return self._names

    def report_config_data(self, ctx: ReportConfigContext) -> object:
        """So that mypy's cache is dropped when a name changes."""
        ids, fields = self._read()
        return [sorted(ids), fields] if ctx.id.startswith(("web", "knightcore")) else None

    def get_function_hook(self, fullname: str) -> Callable[[FunctionContext], Type] | None:
        return (
            self._check_id
            if fullname in _TAKE_AN_ID
            else self._check_message
            if fullname in _TAKE_A_KEY
            else None
        )

    def get_method_hook(self, fullname: str) -> Callable[[MethodContext], Type] | None:
        return self._check_id if re.fullmatch(r"web\.page\.ui\..*\.on", fullname) else None

    def _check_id(self, ctx: FunctionContext | MethodContext) -> Type:
        for name in _literals(ctx.args[0][0]) if ctx.args[0] else ():
            if name not in self._read()[0]:
                ctx.api.fail(f"The page has no element '{name}'", ctx.context)
        return ctx.default_return_type

    def _check_message(self, ctx: FunctionContext) -> Type:
        """Where a call chooses among messages, each value must serve one of them."""
        call, fields = ctx.context, self._read()[1]
        keys = _literals(ctx.args[0][0]) if ctx.args[0] else []
        if not keys or not isinstance(call, CallExpr) or ARG_STAR2 in call.arg_kinds:
            return ctx.default_return_type
        given = {
            str(name) for name, kind in zip(call.arg_names, call.arg_kinds) if kind == ARG_NAMED
        }
        wanted = {field for key in keys for field in fields.get(key, ())}
        if getattr(call.callee, "name", "") == "Reason":
            wanted -= {"names"}  # it makes that one from its squares
        if unknown := [key for key in keys if key not in fields]:
            ctx.api.fail(f"there is no message '{unknown[0]}'", call)
        elif given != wanted:
            ctx.api.fail(f"'{keys[0]}' takes {sorted(wanted)}, not {sorted(given)}", call)
        return ctx.default_return_type


def plugin(_version: str) -> type[Plugin]:
    return Names
