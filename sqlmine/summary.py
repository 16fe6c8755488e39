"""What a run says about itself."""

from dataclasses import dataclass, field

from sqlmine.mining.lattice import Level


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@dataclass
class Summary:
    """`min_count` is None where it differs by group, or has no meaning. `hint` is a command worth running next."""

    noun: str
    baskets: int = 0
    items: int = 0
    min_count: int | None = None
    rows: int = 0
    seconds: float = 0.0
    levels: list[Level] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    hint: str | None = None
    reason: str = "A good place to start:"  # introduces the hint

    def __str__(self) -> str:
        facts = [counted(self.baskets, "basket"), counted(self.items, "item")]
        if self.min_count is not None:
            share = f" ({self.min_count / self.baskets * 100:.3g}%)" if self.baskets else ""
            facts.append(f"minimum count {self.min_count:,}{share}")
        headline = f"{', '.join(facts)}: {counted(self.rows, self.noun)} in {self.seconds:.2f} s."
        return "\n".join([headline, *self.notes, *([self.reason, f"  {self.hint}"] if self.hint else [])])

    def trace(self) -> str:
        lines = [f"{'level':>5} {'joined':>14} {'after pruning':>14} {'frequent':>14} {'seconds':>8}"]
        lines += [
            f"{each.level:>5} {each.joined:>14,} {each.candidates:>14,} {each.frequent:>14,} {each.seconds:>8.3f}"
            for each in self.levels
        ]
        return "\n".join(lines)
