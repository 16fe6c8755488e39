"""Spells rows as a Markdown table with a column for each peer."""

from benchmarks.table import VERDICT, Row, as_line, seconds, whole


def header(peers: list[str]) -> str:
    numbers = ["rows", "sqlmine", *peers, f"× {peers[0]}", "× fastest", "sqlmine MB", f"{peers[0]} MB"]
    words = ["floor", "met", "agree", "note"]
    return f"{as_line(['case', *numbers, *words])}\n|---|{'--:|' * len(numbers)}{'---|' * len(words)}"


def markdown(row: Row, peers: list[str]) -> str:
    ours, first = row["ours"] or {}, row["other"] or {}
    times = [ours, *(row["all"].get(peer, {}) for peer in peers)]
    cells = [row["case"] if ours else f"**{row['case']}**", whole(ours.get("rows")), *map(seconds, times)]
    cells += [_multiple(row, "speedup"), _multiple(row, "lead"), whole(ours.get("megabytes"))]
    cells += [whole(first.get("megabytes")), row["target"], VERDICT[row["met"]], VERDICT[row["agree"]]]
    return as_line([*cells, "; ".join(each["note"] for each in times if each.get("note") and not each["stopped"])])


def _multiple(row: Row, kind: str) -> str:
    if not row[kind]:
        return ""
    worst = f" ({row['worst'][kind]:.2f})" if "worst" in row else ""
    return f"{'> ' * row['at_least'][kind]}{row[kind]:.2f}{worst}"
