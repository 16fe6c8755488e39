"""What a run says about itself."""

from dataclasses import dataclass, field

from sqlmine.model.words import counted

TRACE_HEADER = f"{'level':>5} {'joined':>14} {'after pruning':>14} {'frequent':>14} {'seconds':>8}"


@dataclass
class LevelCounts:
    level: int
    joined: int = 0
    candidates: int = 0
    frequent: int = 0
    seconds: float = 0.0

    def __str__(self) -> str:
        return f"{self.level:>5} {self.joined:>14,} {self.candidates:>14,} {self.frequent:>14,} {self.seconds:>8.3f}"


@dataclass
class Summary:
    """A figure is None where it is unknown, differs by group, or has no meaning. `hint` is a command to run next."""

    noun: str
    baskets: int | None = None
    items: int | None = None
    min_count: int | None = None
    rows: int = 0
    seconds: float = 0.0
    levels: list[LevelCounts] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    hint: str | None = None
    min_confidence: float | None = None
    reason: str = "A good place to start:"  # introduces the hint

    def __str__(self) -> str:
        sizes = {"basket": self.baskets, "item": self.items}
        facts = [counted(number, noun) for noun, number in sizes.items() if number is not None]
        if self.min_count is not None:
            share = f" ({self.min_count / self.baskets * 100:.3g}%)" if self.baskets else ""
            facts.append(f"minimum count {self.min_count:,}{share}")
        if self.min_confidence is not None:
            facts.append(f"minimum confidence {self.min_confidence * 100:.6g}%")
        headline = f"{', '.join(facts)}{': ' * bool(facts)}{counted(self.rows, self.noun)} in {self.seconds:.2f} s."
        return "\n".join([headline, *self.notes, *([self.reason, f"  {self.hint}"] if self.hint else [])])

    def trace(self) -> str:
        return "\n".join([TRACE_HEADER, *map(str, self.levels)])
