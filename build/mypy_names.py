"""A mypy plugin for names that are only strings: elements' ids, and messages with their values."""

import ast
import json
import re
from collections.abc import Callable
from pathlib import Path
from string import Formatter

from mypy.nodes import ARG_STAR2, CallExpr, ConditionalExpr, Expression, StrExpr
from mypy.plugin import (
    FunctionContext,
    FunctionSigContext,
    MethodContext,
    MethodSigContext,
    Plugin,
    ReportConfigContext,
)
from mypy.types import CallableType, Type, TypeAliasType

_ROOT = Path(__file__).parents[1]
_MARKUP = (_ROOT / "index.html", *sorted(_ROOT.glob("web/later/*.html")))
_TAKE_AN_ID = (
    *(
        f"web.page.platform.dom.{name}"
        for name in "el put text show enable press on set_options".split()
    ),
)
# These take a key first. Any other function says so with a parameter of the type `words.Key`.
_TAKE_A_KEY = (
    *(f"knightcore.rules.reasons.{name}" for name in ("phrase", "Reason")),
    *(f"knightcore.rules.errors.{name}" for name in ("bad_input", "bad_route", "over_limit")),
)


def _literals(expressions: list[Expression]) -> list[str]:
    """The strings that an argument can be, as far as they are written out."""
    found = []
    for each in expressions:
        if isinstance(each, ConditionalExpr):
            found += _literals([each.if_expr, each.else_expr])
        elif isinstance(each, StrExpr):
            found.append(each.value)
    return found


def _is_key(kind: Type) -> bool:
    return isinstance(kind, TypeAliasType) and kind.alias is not None and kind.alias.name == "Key"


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
            markup = "".join(path.read_text("utf-8") for path in _MARKUP)
            self._names = (set(re.findall(r' id="([\w-]+)"', markup)), fields)
        return self._names

    def report_config_data(self, ctx: ReportConfigContext) -> object:
        """So that mypy's cache is dropped when a name changes."""
        ids, fields = self._read()
        return [sorted(ids), fields] if ctx.id.startswith(("web", "knightcore")) else None

    def get_function_hook(self, fullname: str) -> Callable[[FunctionContext], Type] | None:
        return self._check_id if fullname in _TAKE_AN_ID else None

    def get_function_signature_hook(
        self, fullname: str
    ) -> Callable[[FunctionSigContext], CallableType] | None:
        is_ours = fullname.startswith(("web.", "knightcore.")) or "." not in fullname  # if nested
        return (lambda ctx: self._check_keys(ctx, fullname)) if is_ours else None

    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], CallableType] | None:
        is_ours = fullname.startswith(("web.", "knightcore."))
        return (lambda ctx: self._check_keys(ctx, fullname)) if is_ours else None

    def get_method_hook(self, fullname: str) -> Callable[[MethodContext], Type] | None:
        return self._check_id if re.fullmatch(r"web\.page\.ui\..*\.on", fullname) else None

    def _check_id(self, ctx: FunctionContext | MethodContext) -> Type:
        for name in _literals(ctx.args[0]):
            if name not in self._read()[0]:
                ctx.api.fail(f"The page has no element '{name}'", ctx.context)
        return ctx.default_return_type

    def _check_keys(self, ctx: FunctionSigContext | MethodSigContext, name: str) -> CallableType:
        signature = ctx.default_signature
        for at, (kind, given) in enumerate(zip(signature.arg_types, ctx.args)):
            if _is_key(kind) or (at == 0 and name in _TAKE_A_KEY):
                keys = [key for key in _literals(given) if key]
                if keys and isinstance(ctx.context, CallExpr):
                    if fault := self._fault(keys, ctx.context, signature):
                        ctx.api.fail(fault, ctx.context)
        return signature

    def _fault(self, keys: list[str], call: CallExpr, signature: CallableType) -> str:
        """A message's values are the call's extra keywords. A function that takes none can fill
        in its own parameters. Where a call chooses among messages, each value must serve one."""
        fields = self._read()[1]
        if unknown := [key for key in keys if key not in fields]:
            return f"there is no message '{unknown[0]}'"
        if ARG_STAR2 in call.arg_kinds:
            return ""
        own = {
            name
            for name, kind in zip(signature.arg_names, signature.arg_kinds)
            if kind != ARG_STAR2
        }
        given = {name for name in call.arg_names if name and name not in own}
        wanted = {field for key in keys for field in fields[key]}
        if not signature.is_kw_arg:
            wanted -= own
        if getattr(call.callee, "name", "") == "Reason":
            wanted -= {"names"}  # it makes that one from its squares
        return "" if given == wanted else f"'{keys[0]}' takes {sorted(wanted)}, not {sorted(given)}"


def plugin(_version: str) -> type[Plugin]:
    return Names
