"""Reads and checks the options of a call, and deals them out into specs."""

import csv
import io
import shlex
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from fractions import Fraction
from functools import cache
from typing import Any, TypeVar

from sqlmine.commands.declared import SECTIONS, Option
from sqlmine.commands.keywords import KEYWORDS, OWN_HELP
from sqlmine.model import specs, values
from sqlmine.model.errors import InputError, nearest
from sqlmine.model.kinds import sort_by_of
from sqlmine.model.specs import SHAPES, Hierarchy, Ranking, Shape
from sqlmine.model.words import flag

Spec = TypeVar("Spec")


@dataclass(frozen=True)
class Options:
    """`given` has the checked value of each option that the user gave."""

    command: str
    given: Mapping[str, Any]

    def spec(self, kind: type[Spec], **settled: Any) -> Spec:
        """Each field takes the option of its name, unless it is a spec itself, or is `settled` here."""
        for each in fields(kind):  # type: ignore[arg-type]
            if is_dataclass(each.default):
                settled.setdefault(each.name, self.spec(type(each.default)))
            elif each.name in self.given:
                settled.setdefault(each.name, self.given[each.name])
        return kind(**settled)

    @property
    def ranking(self) -> Ranking:
        return self.spec(Ranking, sort_by=sort_by_of(self.given))

    def changed(self, **changes: Any) -> "Options":
        """None takes an option away."""
        return Options(
            self.command, {name: each for name, each in {**self.given, **changes}.items() if each is not None}
        )


@cache
def options_of(command: str) -> dict[str, Option]:
    """Section by section."""
    declared = {name: hint.__metadata__[0] for name, hint in KEYWORDS[command].__annotations__.items()}
    return _by_section(declared)


def _by_section(options: Mapping[str, Option]) -> dict[str, Option]:
    return dict(sorted(options.items(), key=lambda each: SECTIONS.index(each[1].section)))


def commands_of(option: str) -> list[str]:
    return [command for command in KEYWORDS if option in options_of(command)]


OPTIONS = _by_section({name: option for command in KEYWORDS for name, option in options_of(command).items()})
DEFAULTS: dict[str, Any] = dict.fromkeys(OPTIONS) | {
    each.name: each.default
    for spec in filter(is_dataclass, vars(specs).values())
    for each in fields(spec)
    if each.name in OPTIONS and each.default not in (MISSING, None) and not is_dataclass(each.default)
}


def help_of(option: str, command: str = "") -> str:
    if own := OWN_HELP.get(command, {}).get(option):
        return own
    default, sentences = DEFAULTS[option], [OPTIONS[option].help]
    if OPTIONS[option].read is values.repeated:
        sentences.append("Repeatable.")
    if default:
        spelled = values.spell(default) if isinstance(default, Fraction) else default
        sentences.append(f"Default: {spelled:,}." if isinstance(spelled, int) else f"Default: {spelled}.")
    return " ".join(sentences)


def is_given(option: str, value: Any) -> bool:
    """None, False and an empty list mean that an option is not given."""
    is_empty = isinstance(value, list | tuple) and not value
    return not (value is None or (value is False and option != "present") or is_empty)


def parse(command: str, keywords: Mapping[str, Any]) -> Options:
    """Read and check the options of a call."""
    given = {}
    for name, value in keywords.items():
        if name not in OPTIONS:
            raise InputError(f"There is no option {name!r}. {nearest(name, options_of(command))}")
        if not is_given(name, value):
            continue
        if name not in options_of(command):
            raise InputError(f"{flag(name)} has no meaning for {command}; it is for {', '.join(commands_of(name))}.")
        try:
            given[name] = OPTIONS[name].read(value)
        except ValueError as error:
            raise InputError(f"{flag(name)} cannot be {value!r}: {error}.") from None
    options = Options(command, given)
    _check_together(options)
    return options


def _check_together(options: Options) -> None:
    given, shape, tree = options.given, options.spec(Shape), options.spec(Hierarchy)
    shapes = [flag(name) for name in SHAPES if name in given]
    for wrong, message in [
        (len(shapes) > 1, f"Give one shape, not {' and '.join(shapes)}."),
        (tree.levels and (tree.child or tree.parent), "A taxonomy takes --levels, or --child and --parent."),
        (tree.parent and not tree.child, "--parent needs --child."),
        (len(tree.levels) == 1, "--levels takes the item's column and at least one level above it."),
        (
            shape.basket_per_line and given.keys() & {"basket", "by", "query", "delimiter", "no_header"},
            "A --basket-per-line file has no columns, so --basket, --by, --query, --delimiter and --no-header "
            "have no meaning. Its items are split on --separator.",
        ),
        (
            "value" in given and shapes and not shape.is_lines,
            "--value sums over lines, so it needs --basket COLS --item COL.",
        ),
        *(
            (
                name in given and shapes and not (shape.is_lines or (shape.item_list and "labels" in given)),
                f"{flag(name)} needs --item COL, or --item-list COL with --labels TABLE.",
            )
            for name in ("label", "across", "within")
        ),
        (
            shape.sequence_per_line
            and given.keys() & {"entity", "time", "by", "query", "where", "delimiter", "no_header"},
            "A --sequence-per-line file has no columns, so --entity, --time, --by, --query, --where, --delimiter and "
            "--no-header have no meaning.",
        ),
        (given.keys() >= {"cover", "top"}, "--cover K says how many rules to keep. Leave out --top."),
        (
            "control_for_size" in given and given.get("max_absent"),
            "--control-for-size leaves out baskets of one item, which a rule with --max-absent counts. Leave out one.",
        ),
        (
            shape.basket_per_line and given.keys() & {"entity", "control_for", "target", "test"},
            "A --basket-per-line file has no column for --entity, --control-for, --target or --test.",
        ),
        (
            "max_range_support" in given and given.get("merge") != "overlapping",
            "--max-range-support needs --merge overlapping.",
        ),
        (
            "sample" in given and given.get("only") in ("closed", "maximal"),
            f"--only {given.get('only')} cannot be judged on a sample, which may miss a superset. Leave out --sample.",
        ),
        (
            given.keys() >= {"sample", "weight"},
            "--sample draws whole baskets, so it has no meaning with --weight. Leave out --sample.",
        ),
        ("weight" in given and shape.basket_per_line, "A --basket-per-line file has no column for --weight."),
        (given.get("miss_probability") == 1, "--miss-probability must be below 1."),
        (
            options.command == "rules" and given.get("max_len") == 1,
            "A rule has at least two items, so --max-len 1 gives none.",
        ),
    ]:
        if wrong:
            raise InputError(message)
    for name in given:
        needs = [other for other in OPTIONS[name].needs if other in options_of(options.command)]
        if name == "replace" and options.command == "compile" and "one_query" not in given:  # it always has a target
            continue
        if needs and not given.keys() & needs:
            raise InputError(f"{flag(name)} needs {' or '.join(map(flag, needs))}.")


def plain(given: Mapping[str, Any]) -> dict[str, Any]:
    """Options as JSON values, which `parse` reads back. A data frame has no such form, and is None."""

    def convert(name: str, value: Any) -> Any:
        if isinstance(value, Fraction):
            return values.spell(value)
        if isinstance(value, values.Duration):
            return str(value)
        if isinstance(value, tuple):
            return list(value)
        if name == "memory_limit":
            return f"{value}B"
        return value if isinstance(value, str | int) else None

    return {name: convert(name, given[name]) for name in OPTIONS if name in given}


def command_line(command: str, arguments: list[str], given: Mapping[str, Any]) -> str:
    """The call as a line to paste into a shell."""
    words = ["sqlmine", command, *arguments]
    for name, value in plain(given).items():
        if OPTIONS[name].read is values.names:
            csv.writer(joined := io.StringIO(), lineterminator="").writerow(value)
            value = joined.getvalue()
        for each in value if isinstance(value, list) else [value]:
            words += (
                [flag(name)] if each is True else [flag(name), OPTIONS[name].metavar if each is None else str(each)]
            )
    return shlex.join(words)
