"""The lattice of a small itemset result, a column for each size, with the marks that the result itself proves."""

from collections import defaultdict
from statistics import fmean

from sqlmine.model.words import counted
from sqlmine.results.report.excerpt import Excerpt
from sqlmine.results.report.patterns import Pattern
from sqlmine.results.report.pictures import style, text
from sqlmine.results.report.pictures.picture import Json, Picture, marks

MAX_ITEMSETS = 100  # in any one group

_HIDE_SUPERSETS = ("top", "having", "sample")
_MARK_OF_ONLY = {"closed": "closed", "maximal": "maximal", "generators": "generator"}
_MARKERS = {
    "frequent": {"symbol": "circle", "size": 9, "color": style.PALE},
    "generator": {"symbol": "square", "size": 10, "color": style.MID},
    "closed": {"symbol": "circle", "size": 11, "color": style.ACCENT},
    "maximal": {"symbol": "diamond", "size": 12, "color": style.WARM},
}
_COLUMN_WIDTH, _LETTERS = 250, 28


def draw(excerpt: Excerpt, itemsets: list[Pattern]) -> Picture | None:
    groups = defaultdict(list)
    for itemset in itemsets:
        groups[itemset.group].append(itemset)
    if not itemsets or not excerpt.is_whole or max(map(len, groups.values())) > MAX_ITEMSETS:
        return None
    supersets = [[other for other in groups[each.group] if each.items < other.items] for each in itemsets]
    ids = [{other.id for other in above} for above in supersets]
    nearest = [sorted(above.difference(*(ids[other] for other in above))) for above in ids]
    sizes = sorted({len(each.items) for each in itemsets})
    labels = [text.wrapped(f"{each.side_names[0]} ({each.row['count']:,.0f})", _LETTERS) for each in itemsets]

    places: dict[int, tuple[int, float]] = {}
    tallest = 150
    for members in groups.values():
        layers = [[each for each in members if len(each.items) == size] for size in sizes]
        places |= _places(layers, nearest)
        for layer in filter(None, layers):
            tallest = max(tallest, len(layer) * (22 + max(text.height_of(labels[each.id]) for each in layer)))

    ends = [(each, end) for each in itemsets for other in nearest[each.id] for end in (each.id, other, None)]
    lines: Json = {"type": "scatter", "mode": "lines", "line": {"color": "#dbe2e8", "width": 1}, "hoverinfo": "skip"}
    for at, name in enumerate("xy"):
        lines[name] = marks((each for each, _ in ends), (None if end is None else places[end][at] for _, end in ends))
    traces = [lines | {"showlegend": False}]
    verdicts = [_mark(excerpt, each, supersets[each.id]) for each in itemsets]
    for mark, marker in _MARKERS.items():
        marked = [each for each in itemsets if verdicts[each.id] == mark]
        dots = {
            "x": (places[each.id][0] for each in marked),
            "y": (places[each.id][1] for each in marked),
            "text": (labels[each.id] for each in marked),
            "customdata": (["row", each.id] for each in marked),
            "hovertext": (text.tooltip(excerpt, each) for each in marked),
        }
        look = {"mode": "markers+text", "textposition": "top center", "textfont": text.FONT | {"shadow": "auto"}}
        trace = {"type": "scatter", "name": mark.capitalize(), "marker": marker, "hoverinfo": "text", **look}
        traces.append(trace | {name: marks(marked, values) for name, values in dots.items()})

    ticks = {"tickvals": list(range(len(sizes))), "ticktext": [counted(size, "item") for size in sizes]}
    headroom = max(map(text.height_of, labels)) + 10
    layout = style.layout(
        tallest + headroom + 80,
        showlegend=True,
        legend=style.LEGEND,
        xaxis=style.axis("", range=[-0.5, len(sizes) - 0.5], showgrid=False, **ticks),
        yaxis=style.HIDDEN_AXIS | {"range": [1, -headroom / tallest]},
    )
    note = _note(excerpt, sizes[-1])
    return Picture("The itemset lattice", note, traces, layout, scope="group", min_width=_COLUMN_WIDTH * len(sizes))


def _places(layers: list[list[Pattern]], nearest: list[list[int]]) -> dict[int, tuple[int, float]]:
    """Each itemset sits near the mean height of its subsets, so that few lines cross."""
    places: dict[int, tuple[int, float]] = {}
    for x, layer in enumerate(layers):
        pull = {
            each.id: fmean([y for row, (_, y) in places.items() if each.id in nearest[row]] or [0]) for each in layer
        }
        places |= {
            row: (x, round((i + 0.5) / len(layer), 4)) for i, row in enumerate(sorted(pull, key=pull.__getitem__))
        }
    return places


def _can_judge(excerpt: Excerpt) -> bool:
    """Whether every superset that could disprove a mark is in the result. Closed itemsets suffice for that."""
    if "options" not in excerpt.metadata or excerpt.options.get("only") == "generators":
        return False
    return all(excerpt.options.get(name) is None for name in _HIDE_SUPERSETS)


def _mark(excerpt: Excerpt, itemset: Pattern, supersets: list[Pattern]) -> str:
    if not _can_judge(excerpt):
        return _MARK_OF_ONLY.get(excerpt.options.get("only", ""), "frequent")
    if not supersets:
        return "maximal"
    return "frequent" if any(other.row["count"] == itemset.row["count"] for other in supersets) else "closed"


def _note(excerpt: Excerpt, longest: int) -> str:
    note = "Lines lead from an itemset to the next larger ones that hold it. Click a dot to filter the table. "
    if _can_judge(excerpt):
        note += "In this result, no larger itemset holds a maximal one, and none with the same count holds a closed "
        note += "one. Every maximal itemset is closed."
    else:
        note += "This result may lack itemsets, so it cannot prove which are closed or maximal. "
        note += "A mark only repeats what was asked for."
    if excerpt.options.get("max_len") == longest:
        note += f" --max-len {longest} ended the search, so the longest itemsets may be part of larger frequent ones."
    return note
