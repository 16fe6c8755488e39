"""The report's pictures as Plotly figures."""

import sys

import pytest

from sqlmine.model.errors import InputError
from sqlmine.results.report import figure
from tests.results.test_report import MARKUP, five_baskets, many_rules, mined


@pytest.fixture(scope="module")
def con():
    return five_baskets()


def test_the_scatter_plot_has_a_dot_for_each_row(con):
    [dots] = figure(con, "rules", mined(), "scatter").data
    assert sorted(zip(dots.x, dots.y, strict=True)) == sorted(
        con.sql("select support, confidence from rules").fetchall()
    )
    assert len(figure(con, "itemsets", mined("itemsets"), "scatter").data[0].x) == 13


def test_the_network_runs_from_if_items_through_a_rule_to_then_items(con):
    [flow] = figure(con, "(from rules where antecedent = ['eggs'] and len(consequent) = 2)", mined(), "network").data
    ends = [(flow.node.label[a], flow.node.label[b]) for a, b in zip(flow.link.source, flow.link.target, strict=True)]
    assert ends == [("eggs", ""), ("", "milk"), ("", "yogurt")]


def test_the_network_of_a_large_result_has_the_best_rules_that_fit_and_says_what_it_saw(con):
    drawn = figure(con, many_rules(6000), {}, "network")
    assert [int(name) for name in drawn.data[0].node.label if name.isdigit()] == list(range(5999, 5974, -1))
    assert drawn.layout.title.text == "5,000 of the 6,000 rules: those with the highest lift"


def test_the_matrix_has_the_best_rule_on_top_of_each_square(con):
    drawn = figure(con, "rules", mined(), "matrix")
    name, squares = drawn.layout.xaxis.labelalias, drawn.data[0]
    on_top = {(name[y], name[x]): tip for x, y, tip in zip(squares.x, squares.y, squares.hovertext, strict=True)}
    best = "select a, c, max(lift) from rules, unnest(antecedent) as x (a), unnest(consequent) as y (c) group by all"
    assert {cell: tip[-4:] for cell, tip in on_top.items()} == {
        (a, c): f"{lift:.2f}" for a, c, lift in con.sql(best).fetchall()
    }


def test_each_row_and_column_of_a_full_matrix_has_a_square(con):
    drawn = figure(con, f"(select * replace ([-antecedent[1]] as consequent) from {many_rules(40)})", {}, "matrix")
    across, down = drawn.layout.xaxis.categoryarray, drawn.layout.yaxis.categoryarray
    seen = [(x, y) for x, y in zip(drawn.data[0].x, drawn.data[0].y, strict=True) if x in across and y in down]
    assert len(seen) == len(across) == len(down) == drawn.layout.xaxis.range[1] + 0.5 == 18


def test_very_long_names_keep_what_tells_them_apart(con):
    table = many_rules(2, antecedent="[repeat('start ', 10) || ['red', 'blue'][i + 1] || repeat(' end', 10)]")
    labels = figure(con, table, {}, "network").data[0].node.label
    assert [label.split()[1] for label in labels if "end" in label] == ["blue", "red"]


@pytest.mark.parametrize("kind", ["scatter", "network", "matrix"])
def test_markup_in_names_is_escaped(kind):
    drawn = str(figure(five_baskets(MARKUP), "rules", mined(), kind).to_dict())
    assert "&#60;b&#62;milk" in drawn
    assert not any(markup in drawn for markup in ("<img", "<a", "&amp;", "$e$"))


@pytest.mark.parametrize(
    ("table", "metadata", "kind", "message"),
    [
        ("rules", mined(), "pie", "no plot 'pie'. The plots are scatter, network, matrix, bars, flow."),
        ("itemsets", mined("itemsets"), "network", "itemsets has no network plot. It has: scatter."),
        ("rules", mined("profile"), "scatter", "profile has no plot"),
        ("(from rules limit 0)", mined(), "matrix", "no rule to draw"),
    ],
)
def test_a_picture_that_cannot_be_drawn_is_a_clear_error(con, table, metadata, kind, message):
    with pytest.raises(InputError, match=message):
        figure(con, table, metadata, kind)


def test_missing_plotly_gives_the_install_command(con, monkeypatch):
    monkeypatch.setitem(sys.modules, "plotly", None)
    with pytest.raises(InputError, match="pip install plotly"):
        figure(con, "rules", mined(), "scatter")
