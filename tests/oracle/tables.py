"""Random order lines, records and taxonomies, with the faults of real data."""

from decimal import Decimal
from itertools import pairwise

# The order of their bytes differs from the order in a dictionary, and that of the integers from their order as text.
TEXT_ITEMS = ["a", "B", "a ", "A", "é", "Z", "ab", "it's", "salt, sea", "10", "9", "牛奶"]
INTEGER_ITEMS = [-1, 0, 2, 7, 10, 11, 100, 3_000_000_000]
STORES = ["north", "South", None]
ITEM_FACTS = {
    "aisle": ["x", "x", "x", "X", "X", None],
    "brand": ["own", "own", "Acme", "", None],
    "size": [1, 1, 2, None],
}
BASKET_FACTS = {
    "customer": [1, 2, 3, 4, None],
    "till": ["a", "A", None],
    "day": [1, 2],
    "week": [1, 1, 2, 3, 4, 4, None],
}
CONTEXT = {
    name: "varchar" if isinstance(values[0], str) else "integer" for name, values in (ITEM_FACTS | BASKET_FACTS).items()
}
EDGES = {"age": [20, 25, 30, 31, 40], "debt": [-4, 0, 1, 3]}


def random_baskets(rng, items, size):
    """Baskets in which the second item mostly follows the first, and now and then an item is in all."""
    chances = [rng.choice([0.3, 0.5, 0.5, 0.6, 0.7, 0.8, 0.8, 1]) for _ in items]
    baskets = []
    for _ in range(size):
        held = [rng.random() < chance for chance in chances]
        if rng.random() < 0.7:
            held[1] = held[0]
        baskets.append([item for item, is_held in zip(items, held, strict=True) if is_held])
    return baskets


def implying_baskets(rng, items, size):
    """Baskets in which one or two items always bring another with them, and of which some are equal."""
    baskets = [set(basket) for basket in random_baskets(rng, items, size)]
    for _ in range(rng.randint(2, 4)):
        implied, *causes = rng.sample(items, rng.choice([2, 2, 3]))
        baskets = [basket | {implied} if basket >= set(causes) else basket for basket in baskets]
    baskets = [rng.choice(baskets) if rng.random() < 0.25 else basket for basket in baskets]
    return [[item for item in items if item in basket] for basket in baskets]


def order_lines(rng, items, size, draw_baskets=random_baskets):
    """Lines with repeats, empty items and a missing basket key."""
    no_items = [None, ""] if isinstance(items[0], str) else [None]
    pairs = [(None, items[0])]
    for number, basket in enumerate(draw_baskets(rng, items, size), 1):
        extra = [rng.choice(basket + no_items)] if not basket or rng.random() < 0.3 else []
        pairs += [(number, item) for item in basket + extra]
    return [
        {
            "basket": basket,
            "item": item,
            "name": label_of(item),
            "quantity": rng.choice([-1, 1, 1, 1, 2, 3]),
            "price": Decimal(rng.choice([10, 20, 199, 705])) / 100,
        }
        for basket, item in pairs
    ]


def with_context(rng, rows):
    """Columns that describe an item (but not on every line alike), a basket, and a basket or only one of its lines."""
    items = dict.fromkeys(row.get("item") for row in rows)
    facts = {item: {name: rng.choice(values) for name, values in ITEM_FACTS.items()} for item in items}
    baskets = dict.fromkeys(row["basket"] for row in rows)
    traits = {basket: {name: rng.choice(values) for name, values in BASKET_FACTS.items()} for basket in baskets}

    def stray():
        name, values = rng.choice([*ITEM_FACTS.items(), ("customer", [1, 9, None]), ("week", [1, 4])])
        return {name: rng.choice(values)} if rng.random() < 0.2 else {}

    return [row | facts[row.get("item")] | traits[row["basket"]] | stray() for row in rows]


def label_of(item):
    """A label that does not sort as its item does."""
    return f"{sum(str(item).encode()) % 7} of {item}!"


def records(rng, size, fill_every_bin):
    """At least four records. Each column has NULLs and two values or more; the numbers stay within EDGES."""
    columns = {"status": [["single"], ["Married"], ["it's over"]]}
    for name, edges in EDGES.items():
        bins = [range(low, high) for low, high in pairwise(edges)]
        if not fill_every_bin and rng.random() < 0.5:
            bins.remove(rng.choice(bins))
        columns[name] = bins
    rows = [{"basket": number} for number in range(1, size + 1)]
    for name, kinds in columns.items():
        for position, row in enumerate(rows):
            follows_the_others = position < len(kinds) or rng.random() < 0.5
            kind = kinds[position % len(kinds)] if follows_the_others else rng.choice([*kinds, [None]])
            row[name] = rng.choice(kind)
    return rows


def level_rows(rng, items):
    """A dimension table with empty cells, an item in two rows, and names reused under several parents."""
    return [
        {
            "sku": item,
            "category": rng.choice(["dairy", "dairy", "MISC", "MISC", "food", None, ""]),
            "department": rng.choice(["food", "food", "Garden", "Garden", None]),
        }
        for item in [*items, rng.choice(items)]
    ]


def edge_rows(rng, items):
    """Edges without a cycle. A node may have several parents, and an item may be the parent of another."""
    nodes = [*items, "drinks", "Snacks", "goods"]
    edges = [("drinks", "goods")]
    for position, child in enumerate(nodes[:-2]):
        above = nodes[max(position + 1, len(items) - 1) :]
        edges += [(child, parent) for parent in rng.sample(above, rng.choice([0, 1, 1, 1, 2]))]
    return [{"child": child, "parent": parent} for child, parent in edges]


def with_weights(rng, rows):
    """Most weights are small, and a few are 0."""
    weights = {basket: rng.choice([0, 1, 1, 1, 2, 2, 3, 5]) for basket in dict.fromkeys(row["basket"] for row in rows)}
    return [row | {"times": weights[row["basket"]]} for row in rows]


def unweighted(rows, options):
    """The rows with each basket as often as its weight says."""
    if "weight" not in options:
        return rows
    return [
        row | {"basket": None if row["basket"] is None else (row["basket"], copy)}
        for row in rows
        for copy in range(row[options["weight"]])
    ]


def repeated(rows, copies):
    return [row | {"basket": row["basket"] and row["basket"] + 1000 * copy} for copy in range(copies) for row in rows]
