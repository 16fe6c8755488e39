"""What holds of every template and every option."""

import ast
import re
from dataclasses import fields, is_dataclass
from functools import cache

import pytest

from sqlmine.commands.options import OPTIONS
from sqlmine.db.addresses import SERVERS
from sqlmine.model import specs
from sqlmine.model.kinds import KINDS, RULES
from tests.running import ROOT

TEMPLATES = {path.relative_to(ROOT / "sql").as_posix(): path.read_text("utf-8") for path in ROOT.glob("sql/**/*.sql")}


@cache
def modules():
    return {path: ast.parse(path.read_bytes()) for path in ROOT.glob("sqlmine/**/*.py")}


def texts_in(nodes):
    return {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def test_every_template_starts_with_what_it_is_for():
    """Only Jinja's imports and definitions may come before that line."""
    heading = re.compile(r"(\{%.*\n|\n)*(--|\{#) \S")
    assert [name for name, text in TEMPLATES.items() if not heading.match(text)] == []


def test_every_template_is_used():
    """A module names it whole, or names its last part and, in an f-string, its first. Or a template imports it."""
    used = {f"patterns/{kind.noun}_measures" for kind in KINDS.values()}
    used |= {name for text in TEMPLATES.values() for name in re.findall(r'\{%-? \w+ "(\S+)\.sql"', text)}
    everywhere = texts_in(node for module in modules().values() for node in ast.walk(module))
    starts = [text for text in everywhere if re.fullmatch(r"[a-z/]+/(\w+_)?", text)]
    used |= everywhere | {start + end for start in starts for end in everywhere}
    assert [name for name in TEMPLATES if name.partition(".")[0] not in used] == []


@pytest.mark.parametrize("engine", SERVERS)
def test_every_spelling_of_an_engine_has_a_default_with_the_same_parameters(engine):
    def macros(name):
        return set(re.findall(r"\{%-? macro (\w+\(.*?\))", TEMPLATES[name]))

    own = macros(f"db/spellings.{engine}.sql")
    assert own and own - macros("db/spellings.sql") == set()


def test_every_option_is_a_field_of_a_spec_or_is_read_by_name():
    """`baskets` reads the options for a rule's sides by the names of a rule's lists."""
    read = {each.name for spec in filter(is_dataclass, vars(specs).values()) for each in fields(spec)}
    read |= set(RULES.item_lists)
    for node in (node for module in modules().values() for node in ast.walk(module)):
        if isinstance(node, ast.Compare | ast.Subscript | ast.Call) and "given" in ast.unparse(node):
            read |= texts_in(ast.iter_child_nodes(node))
    assert [name for name in OPTIONS if name not in read] == []


@pytest.mark.slow
def test_a_type_checker_knows_the_keywords(monkeypatch, tmp_path):
    mypy = pytest.importorskip("mypy.api", reason="mypy is missing: pip install '.[dev]'")
    monkeypatch.chdir(ROOT)
    calls = ["rules('f', min_support=0.1)", "rules('f', min_suport=0.1)", "itemsets('f', only='open')"]
    program = "\n".join(["import sqlmine", *(f"sqlmine.{call}" for call in calls)])
    flags = ["--config-file=", f"--cache-dir={tmp_path}", "--follow-imports=silent", "--no-site-packages"]
    said = mypy.run([*flags, "-c", program])[0]
    assert re.findall(r"<string>:(\d): error: (\w+)", said) == [("3", "Unexpected"), ("4", "Argument")], said
