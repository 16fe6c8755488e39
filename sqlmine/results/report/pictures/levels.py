"""The chart of what the search did at each level."""

from sqlmine.results.report.excerpt import Excerpt
from sqlmine.results.report.patterns import Pattern
from sqlmine.results.report.pictures import style
from sqlmine.results.report.pictures.picture import Picture

_NOTE = (
    "Frequent {noun}s are joined into larger ones. Those with a rare part are pruned, the remaining candidates are "
    "counted, and the frequent ones survive. Click a bar to filter the table."
)
_STAGES = {"joined": style.PALE, "candidates": style.MID, "frequent": style.ACCENT}


def draw(excerpt: Excerpt, _: list[Pattern]) -> Picture | None:
    if not (levels := excerpt.metadata.get("levels")):
        return None
    traces = [
        {
            "type": "bar",
            "name": stage.capitalize(),
            "orientation": "h",
            "x": [level[stage] for level in levels],
            "y": [level["level"] for level in levels],
            "customdata": [["level", level["level"]] for level in levels],
            "marker": {"color": colour},
            "texttemplate": "%{x:,}",
            "textposition": "outside",
            "cliponaxis": False,
            "constraintext": "none",
            "hovertemplate": "%{x:,}",
        }
        for stage, colour in _STAGES.items()
    ]
    noun = "pattern" if excerpt.in_steps else "itemset"
    layout = style.layout(
        80 + 54 * len(levels),
        showlegend=True,
        legend=style.LEGEND,
        margin={"l": 4, "r": 70, "t": 28, "b": 4},
        hovermode="y unified",
        xaxis=style.HIDDEN_AXIS,
        yaxis=style.axis(
            f"Items in the {noun}", type="category", autorange="reversed", ticklabelstandoff=6, showgrid=False
        ),
    )
    return Picture("The search, level by level", _NOTE.format(noun=noun), traces, layout, scope="run")
