"""The coded baskets and their counter, which all the searches of one run share."""

from dataclasses import replace

from sqlmine.counting import Counter
from sqlmine.db.steps import Step
from sqlmine.items.baskets import Coding, Counts, code_baskets, lowest_of
from sqlmine.items.dictionary import Dictionary
from sqlmine.model.specs import GROUP_COUNT, SearchSpec


class Coder:
    """`coding` is what the spec asks for. `complete_from` is the count from which the baskets lack no item."""

    def __init__(self, dictionary: Dictionary, spec: SearchSpec, key_seed: int = 0) -> None:
        self.runner, self.spec = dictionary.runner, spec
        self.coding = coding = coding_of(dictionary, spec, key_seed)
        self.dictionary = dictionary.around(coding.anchor) if coding.anchor and not coding.absent else dictionary
        self.complete_from = 0
        self._counter: Counter | None = None

    def at(self, counts: Counts | None) -> Counter:
        """Under minimum counts, or with None under the user's threshold."""
        if counts and self._counter and lowest_of(counts) >= self.complete_from:
            return self._counter.at_count(counts)
        return self._code(replace(self.coding, min_count=counts or self.coding.min_count))

    def with_items_from(self, min_lines: int, floor: int) -> Counter:
        """With at least the items that have so many lines, under a threshold of about `floor`."""
        if self._counter and min_lines >= self.complete_from:
            return self._counter
        return self._code(replace(self.coding, min_count=floor, min_support=None, min_lines=min_lines))

    def _code(self, coding: Coding) -> Counter:
        if self._counter:
            table = self._counter.baskets.table
            self.runner.drop(table.inputs if isinstance(table, Step) else [table])  # a step is a union of slices
        self._counter = Counter(self.runner, code_baskets(self.runner, self.dictionary, coding), self.spec.method)
        self.complete_from = max(lowest_of(coding.min_count), coding.min_lines)
        return self._counter


def coding_of(dictionary: Dictionary, spec: SearchSpec, key_seed: int = 0) -> Coding:
    question = spec.question
    flags = {option: dictionary.condition(items, option) for option, items in question.asked.items()}
    allowed = [f"not {dictionary.condition(question.exclude, 'exclude')}"] if question.exclude else []
    if question.antecedent and question.consequent:
        allowed.append(f"({flags['antecedent']} or {flags['consequent']})")
    return Coding(
        min_count=spec.support.min_count or (GROUP_COUNT if dictionary.lines.by else 1),
        min_support=spec.support.min_support,
        allowed=" and ".join(allowed) or None,
        anchor=None if spec.strength else next(iter(flags.values()), None),  # strength needs every subset
        flags=flags,
        absent=bool(question.max_absent),
        key_seed=key_seed,
        keeps_columns=dictionary.lines.is_revisited,
        sample_seed=spec.sampling.seed if spec.sampling.sample else None,
    )
