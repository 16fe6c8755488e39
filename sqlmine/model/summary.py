"""What a run says about itself."""

from dataclasses import dataclass, field

from sqlmine.model.words import counted

TRACE_HEADER = f"{'level':>5} {'joined':>14} {'after pruning':>14} {'frequent':>14} {'seconds':>8} {'implied':>14}"


@dataclass
class LevelCounts:
    """What the search did at one level, that is, for the itemsets of one length."""

    level: int
    """The number of items in each itemset."""
    joined: int = 0
    """How many itemsets the join made."""
    candidates: int = 0
    """How many of those were left after pruning."""
    frequent: int = 0
    """How many itemsets of this length reach the threshold."""
    seconds: float = 0.0
    """How long the level took."""
    implied: int = 0
    """How many of the frequent ones were never candidates, because their counts follow from shorter itemsets."""

    def __str__(self) -> str:
        counts = f"{self.level:>5} {self.joined:>14,} {self.candidates:>14,} {self.frequent:>14,} {self.seconds:>8.3f}"
        return counts + f" {self.implied:>14,}" * bool(self.implied)


@dataclass
class Summary:
    """What a run says about itself. As text, it is the summary that the command line prints.

    A figure is None where it is unknown, differs by group, or has no meaning.
    """

    noun: str
    """What a row of the result is called, such as `rule`."""
    baskets: int | None = None
    """The number of baskets in the data."""
    items: int | None = None
    """The number of distinct items in the data."""
    min_count: int | None = None
    """The threshold as a number of baskets, whether it was given or found from the data."""
    rows: int = 0
    """The number of rows in the result."""
    seconds: float = 0.0
    """How long the run took."""
    levels: list[LevelCounts] = field(default_factory=list)
    """The counts of each level of the search."""
    notes: list[str] = field(default_factory=list)
    """Further sentences about the run, such as what it left out and where it stored the result."""
    hint: str | None = None
    """A command to run next, for example when the result is empty."""
    min_confidence: float | None = None
    """The confidence that a rule had to reach."""
    reason: str = "A good place to start:"
    """The sentence that introduces the hint."""
    unit: str = "basket"
    """What `baskets` counts. For sequences, it is `entity`."""

    def __str__(self) -> str:
        sizes = {self.unit: self.baskets, "item": self.items}
        facts = [counted(number, noun) for noun, number in sizes.items() if number is not None]
        if self.min_count is not None:
            share = f" ({self.min_count / self.baskets * 100:.3g}%)" if self.baskets else ""
            facts.append(f"minimum count {self.min_count:,}{share}")
        if self.min_confidence is not None:
            facts.append(f"minimum confidence {self.min_confidence * 100:.6g}%")
        headline = f"{', '.join(facts)}{': ' * bool(facts)}{counted(self.rows, self.noun)} in {self.seconds:.2f} s."
        return "\n".join([headline, *self.notes, *([self.reason, f"  {self.hint}"] if self.hint else [])])

    def trace(self) -> str:
        """The levels as a table of text, like the one that `--trace` prints."""
        return "\n".join([TRACE_HEADER, *map(str, self.levels)])
