"""The ways in which a run can vary, each as a function from a draft scenario to the options that it adds."""

from .measures import ALL_MEASURES
from .tables import EDGES, edge_rows, label_of, level_rows

LEVELS = ["sku", "category", "department"]

# Each is one division of integers, so equal fractions are equal doubles and the order of ties is certain.
SORT_KEYS = {
    "rules": ["count", "confidence", "lift", "conviction", "certainty", "zhang", "odds_ratio", "jaccard"],
    "itemsets": ["count", "support", "jaccard", "all_confidence"],
    "substitutes": ["count", "adjusted_lift", "z"],
    "compare": ["target_count", "difference", "ratio", "z"],
}

# No measure falls on one of these bounds, where doubles and fractions could disagree.
CONDITIONS = {
    "rules": [
        "phi > 0.1137",
        "count >= 3 and lift < 1.3771",
        "conviction > 1.1137",
        "p_value < 0.6137",
        "leverage < 0.00137 and kulczynski >= 0.5137",
    ],
    "itemsets": [
        "jaccard > 0.3137",
        "interest_ratio < 1.1137 and count >= 2",
        "chi_square > 0.5137",
        "collective_strength > 1.1137",
        "support <= 0.5137",
    ],
    "substitutes": ["adjusted_lift < 0.8137", "count >= 2 and expected_count > 2.1137"],
    "compare": ["ratio > 1.1137", "z < -0.3137 and target_count >= 1"],
}


def levels(rng, draft):
    """The first item is missing from the taxonomy, and the spare one from the baskets."""
    return {"taxonomy": level_rows(rng, [*draft.items[1:], draft.spare_item]), "levels": LEVELS}


def at_level(rng, draft):
    wanted = rng.choice([["category"], ["category", "department"], ["sku", "department"], ["sku", "category"]])
    return {"taxonomy": level_rows(rng, draft.items), "levels": LEVELS, "at_level": wanted}


def edges(rng, draft):
    return {"taxonomy": edge_rows(rng, draft.items), "child": "child", "parent": "parent"}


def binned(**options):
    return {"bins": [f"{name}={','.join(map(str, edges))}" for name, edges in EDGES.items()], **options}


def overlapping(rng, draft):
    return binned(merge="overlapping", **rng.choice([{}, {"max_range_support": 0.4}, {"max_range_support": 0.75}]))


def side_lengths(rng, draft):
    left, right = {"max_antecedent": rng.randint(1, 2)}, {"max_consequent": rng.randint(1, 2)}
    return rng.choice([left, right, left | right])


def measures(rng, draft):
    return {"measures": rng.choice(["all", "all", rng.sample(ALL_MEASURES[draft.command], 2)])}


def sort_by(rng, draft):
    money = ["value", "basket_value"] * 3 if "value" in draft.variants else []
    keys = [*SORT_KEYS[draft.command], *money]
    if {"top", "default_threshold"} <= draft.variants:  # by count, top would find a threshold of its own
        keys = [key for key in keys if key not in ("count", "support")]
    return {"sort_by": rng.choice(keys) + rng.choice(["", ":asc", ":desc"])}


def top(rng, draft):
    needs_order = "default_threshold" in draft.variants and draft.command == "itemsets"
    return {"top": rng.choice([1, 3, 5, 12])} | (sort_by(rng, draft) if needs_order else {})


def having(rng, draft):
    money = ["value > 20.005", "basket_value < 60.005"] * 2 if "value" in draft.variants else []
    added = ["entity_count >= 3"] * 3 * ("entity" in draft.variants)
    added += ["adjusted_lift > 1", "z >= 0"] * 2 * bool(draft.variants & CONTROLS)
    return {"having": rng.choice(CONDITIONS[draft.command] + money + added)}


def naming(option, most):
    """Name items of the data, also by label or as column=*, but none that is excluded."""

    def draw(rng, draft):
        excluded = draft.options.get("exclude", [])
        items = [item for item in draft.mined_items() if item not in excluded]
        if not items:
            return {}
        chosen = rng.sample(items, min(len(items), rng.randint(1, most)))
        if option != "exclude" and "label" in draft.variants and rng.random() < 0.5:
            chosen[0] = label_of(chosen[0])
        elif option != "exclude" and not excluded and "=" in str(chosen[0]) and rng.random() < 0.5:
            chosen[0] = chosen[0].split("=")[0] + "=*"
        return {option: chosen}

    return draw


def cover(rng, draft):
    outcome = {} if "consequent" in draft.options else naming("consequent", 2)(rng, draft)
    return outcome | {"cover": rng.choice([1, 2, 5, 5]), "min_confidence": 0.1}


def one_of(option, *values):
    return lambda rng, draft: {option: rng.choice(values)}


# Options are drawn in this order: items can be named only once the taxonomy and the ranges are known.
VARIANTS = {
    "many_baskets": lambda rng, draft: {},
    "implied": lambda rng, draft: {},
    "default_threshold": lambda rng, draft: {},
    "weight": lambda rng, draft: {"weight": "times"},
    "where": one_of("where", "quantity > 0", "price < 5"),
    "by": one_of("by", ["store"]),
    "levels": levels,
    "at_level": at_level,
    "edges": edges,
    "adjacent": lambda rng, draft: binned(),
    "overlapping": overlapping,
    "unmerged": lambda rng, draft: binned(merge="none"),
    "absent": one_of("max_absent", 1, 1, 2),
    "value": one_of("value", "price", "quantity * price"),
    "label": one_of("label", "name"),
    "sample": lambda rng, draft: {"sample": 0.5, "seed": rng.randrange(100), "miss_probability": 0.0000001},
    "counting": one_of("counting", "scan", "vertical", "projected"),
    "traversal": one_of("traversal", "depth", "depth", "depth", "breadth"),
    "max_len": one_of("max_len", 2, 2, 3),
    "side_lengths": side_lengths,
    "min_lift": one_of("min_lift", 1, 1.1, 1.2, 1.25, 1.5),
    "closed": one_of("only", "closed"),
    "maximal": one_of("only", "maximal"),
    "generators": one_of("only", "generators"),
    "min_jaccard": one_of("min_jaccard", 0.2, 0.25, 0.4, 0.5),
    "min_collective_strength": one_of("min_collective_strength", 0.8, 1, 1.2, 2),
    "measures": measures,
    "non_redundant": one_of("non_redundant", True),
    "significance": one_of("significance", 0.001, 0.05, 0.9),
    "having": having,
    "one_per_itemset": one_of("one_per_itemset", True),
    "top": top,
    "sort_by": sort_by,
    "exclude": naming("exclude", 2),
    "containing": naming("containing", 2),
    "antecedent": naming("antecedent", 3),
    "consequent": naming("consequent", 3),
}

# These read further columns, or pick among the rows. They are tried among the others, but not with each in turn.
ANSWERS = {
    "label_columns": one_of("label", ["brand", "size"]),
    "across": one_of("across", "aisle", "size"),
    "within": one_of("within", "aisle", "brand"),
    "entity": one_of("entity", ["customer"], ["customer", "till"]),
    "improvement": one_of("measures", ["improvement"]),
    "control_for_size": one_of("control_for_size", True),
    "control_for": one_of("control_for", ["till"], ["day", "till"]),
    "one_per_item": one_of("one_per_item", True),
    "cover": cover,
    "target": one_of("target", "week >= 3"),
    "baseline": one_of("baseline", "week <= 1", "week <= 3"),
}

CONTROLS = {"control_for_size", "control_for"}
TAXONOMIES = {"levels", "at_level", "edges"}
BINS = {"adjacent", "overlapping", "unmerged"}
ONLY = {"closed", "maximal", "generators"}
FOR_ITEMSETS = ONLY | {"min_jaccard", "min_collective_strength"}
FOR_RULES = {"side_lengths", "min_lift", "non_redundant", "significance", "one_per_itemset", "antecedent", "consequent"}
FILTERS = FOR_ITEMSETS | FOR_RULES | {"max_len", "having", "top", "exclude", "containing", "across", "within"}
FOR_RULES |= CONTROLS | {"improvement", "cover"}

# A variant on the left is never drawn with another on the right: the pair is an error, or its meaning is open.
CLASHES = [
    (FOR_ITEMSETS, FOR_RULES),
    (ONLY, ONLY | {"having"}),
    (TAXONOMIES | BINS, TAXONOMIES | BINS | {"label"}),
    (BINS, {"value", "where", "implied"}),
    ({"adjacent", "overlapping"}, {"by"}),
    ({"sample"}, {"closed", "maximal", "default_threshold", "weight"}),
    (BINS, {"label_columns", "across", "within"}),
    ({"label"}, {"label_columns"}),
    ({"cover"}, {"top"}),
    ({"control_for_size"}, {"absent"}),
]


def compatible(variants):
    return not any(
        one != other for left, right in CLASHES for one in left & set(variants) for other in right & set(variants)
    )


def with_others(rng, variants, how_many, among=tuple(VARIANTS)):
    """The given variants, and up to so many more that go with them."""
    chosen = set(variants)
    for other in rng.sample(list(among), how_many):
        if compatible(chosen | {other}):
            chosen.add(other)
    return chosen
