"""The parts of api.md that come from the source's signatures and docstrings. See make_pages.py."""

import ast
import inspect
from collections.abc import Iterator
from itertools import groupby

from markup import table

import sqlmine
from sqlmine import api
from sqlmine.commands.keywords import KEYWORDS
from sqlmine.commands.options import OPTIONS, options_of
from sqlmine.model import errors
from sqlmine.model.summary import LevelCounts, Summary


def _function(function: ast.FunctionDef) -> str:
    parts = [f"### `{function.name}`", f"```py\nsqlmine.{_call(function)}\n```", ast.get_docstring(function) or ""]
    if function.name in KEYWORDS:
        sections = groupby(options_of(function.name), key=lambda name: OPTIONS[name].section)
        rows = [(_link(section), [f"`{name}`" for name in names]) for section, names in sections]
        parts.append(table(["options for", "keywords"], rows))
    return "\n\n".join(parts)


def _link(section: str) -> str:
    return f"[{section}](options.md#{section.lower().replace(' ', '-')})"


def _call(function: ast.FunctionDef) -> str:
    """How it is called, without the types of its arguments."""
    for argument in ast.walk(function.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    function.args.args = [each for each in function.args.args if each.arg != "self"]
    return f"{function.name}({ast.unparse(function.args)})"


def _members(cls: ast.ClassDef) -> Iterator[tuple[str, str]]:
    """The public members that have a docstring. A field's docstring is the text on the line below it."""
    for node, below in zip(cls.body, [*cls.body[1:], None], strict=True):
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_") and (text := ast.get_docstring(node)):
            yield f"`{_call(node)}`", text
        elif isinstance(node, ast.AnnAssign) and isinstance(below, ast.Expr):
            yield f"`{ast.unparse(node.target)}: {ast.unparse(node.annotation)}`", ast.literal_eval(below.value)


def _class(cls: type) -> str:
    [node] = ast.parse(inspect.getsource(cls)).body
    return f"{ast.get_docstring(node)}\n\n{table(['member', 'what it is'], _members(node))}"


def _errors() -> str:
    classes = [each for name, each in vars(errors).items() if name in sqlmine.__all__ and isinstance(each, type)]
    rows = [
        (
            f"`sqlmine.{each.__name__}`",
            [f"`{base.__name__}`" for base in each.__bases__],
            each.exit_status,
            each.__doc__,
        )
        for each in classes
    ]
    return table(["error", "subclass of", "exit status", "meaning"], rows)


def blocks() -> dict[str, str]:
    functions = [node for node in ast.parse(inspect.getsource(api)).body if isinstance(node, ast.FunctionDef)]
    return {
        "functions": "\n\n".join(_function(each) for each in functions if each.name in sqlmine.__all__),
        **{cls.__name__: _class(cls) for cls in (sqlmine.Result, Summary, LevelCounts)},
        "errors": _errors(),
    }
