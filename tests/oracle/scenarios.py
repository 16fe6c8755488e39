"""Draw a table and options for a set of variants, together with the right answer."""

from copy import copy
from functools import cached_property

from . import tables
from .answers import answer
from .groups import groups_of
from .items import coding_for
from .mining import lowest_count
from .variants import ANSWERS, BINS, FILTERS, FOR_ITEMSETS, FOR_RULES, TAXONOMIES, VARIANTS

ATTEMPTS = 40
PATIENCE = 500  # the rows to draw, over all attempts, before settling for a filter that removes nothing
SAMPLED_COUNT = 100  # below about this count, a sample of half the baskets is too small


def draw_scenario(rng, variants, command=None):
    """Draw until the result has rows and each filter removes some, or settle for the nearest to that."""
    variants = set(variants)
    if command is None:
        commands = ["itemsets"] if variants & FOR_ITEMSETS else ["rules"] if variants & FOR_RULES else []
        command = rng.choice(commands or ["itemsets", "rules", "rules"])
    drawn = []
    for _ in range(ATTEMPTS):
        drawn.append(Scenario(rng, variants, command))
        best = min(drawn, key=lambda scenario: scenario.weakness)
        out_of_patience = sum(len(scenario.rows) for scenario in drawn) > PATIENCE
        if best.weakness == 0 or (out_of_patience and best.weakness < len(VARIANTS)):
            break
    return best


class Scenario:
    def __init__(self, rng, variants, command):
        self.variants, self.command = variants, command
        is_text = "edges" in variants or rng.random() < 0.7
        item_count = 4 if "absent" in variants and variants & TAXONOMIES else 5
        item_count += "implied" in variants and not variants & {"absent", *TAXONOMIES}
        self.spare_item, *self.items = rng.sample(
            tables.TEXT_ITEMS if is_text else tables.INTEGER_ITEMS, item_count + 1
        )
        self.columns = self.column_types("varchar" if is_text else "bigint")
        self.columns |= tables.CONTEXT if variants & ANSWERS.keys() else {}
        shape = {"attributes": ["age", "debt", "status"]} if variants & BINS else {"item": "item"}
        self.shape = {"basket": "basket"} | shape
        self.rows = self.draw_rows(rng, self.items, self.copies)
        self.options = self.shape | self.draw_thresholds(rng)
        self.added = {}
        for name, draw in (VARIANTS | ANSWERS).items():
            if name in variants:
                self.added[name] = draw(rng, self)
                self.options |= self.added[name]

    def __repr__(self):
        rows = [tuple(row[column] for column in self.columns) for row in self.rows]
        shown = rows if len(rows) < 200 else f"{len(rows)} of them"
        return f"{self.command} with {self.options}\ncolumns: {self.columns}\nrows: {shown}"

    def column_types(self, item_type):
        columns = {"store": "varchar"} if "by" in self.variants else {}
        columns |= {"times": "integer"} if "weight" in self.variants else {}
        if self.variants & BINS:
            return columns | {"basket": "integer", "age": "integer", "debt": "integer", "status": "varchar"}
        columns |= {"basket": "integer", "item": item_type}
        if self.variants & {"value", "where"}:
            columns |= {"quantity": "integer", "price": "decimal(10,2)"}
        return columns | ({"name": "varchar"} if "label" in self.variants else {})

    @property
    def copies(self):
        """How often each basket is repeated, for the variants that find nothing in a handful."""
        if "many_baskets" in self.variants:
            return 1
        if "sample" in self.variants:
            return SAMPLED_COUNT
        return 8 if "significance" in self.variants or {"by", "default_threshold"} <= self.variants else 1

    def draw_rows(self, rng, items, copies):
        rows = []
        for store in rng.sample(tables.STORES, rng.randint(2, 3)) if "by" in self.variants else [None]:
            if "many_baskets" in self.variants:
                size = rng.choice([513, 600] if "sample" in self.variants else [64, 65, 130, 513, 600])
            else:
                size = rng.randint(5, 6 if "sample" in self.variants else 12)
            if self.variants & BINS:
                drawn = tables.records(rng, size, fill_every_bin="adjacent" in self.variants)
            else:
                baskets = tables.implying_baskets if "implied" in self.variants else tables.random_baskets
                drawn = tables.order_lines(rng, items, size, baskets)
            if self.variants & ANSWERS.keys():
                drawn = tables.with_context(rng, drawn)
            if "weight" in self.variants:
                drawn = tables.with_weights(rng, drawn)
            rows += [row | {"store": store} for row in tables.repeated(drawn, copies)]
        rng.shuffle(rows)
        return rows

    def draw_new_rows(self, rng):
        """Later data of the same kind, in which one item is gone and another is new."""
        return self.draw_rows(rng, [*self.items[:-1], self.spare_item], copies=1)

    def draw_thresholds(self, rng):
        count = {"min_count": rng.choice([1, 2, 2, 3]) * self.copies}
        if "many_baskets" in self.variants:
            count = {"min_count": SAMPLED_COUNT if "sample" in self.variants else rng.randint(5, 40)}
        support = {"min_support": rng.choice([0.1, 0.2, 0.25, "30%"])}
        if "default_threshold" in self.variants:
            options = {}
        else:
            options = rng.choice([count, count | support] + ([] if "sample" in self.variants else [support]))
        if self.command == "rules" and rng.random() < 0.8:
            options = options | {"min_confidence": rng.choice([0.3, 0.5, 0.6, 2 / 3, 0.75, 1])}
        return options

    def mined_items(self):
        rows = tables.unweighted(self.rows, self.options)
        groups = groups_of(rows, coding_for(rows, self.options), self.options)
        return sorted(set().union(*(group.all_items for group in groups.values())))

    @cached_property
    def expected(self):
        return answer(self.command, self.rows, **self.options)

    def options_without(self, variants):
        dropped = {option for name in self.variants & set(variants) for option in self.added[name]}
        return {option: value for option, value in self.options.items() if option not in dropped}

    def with_only(self, variants, rows):
        """The same scenario with some of its variants and rows."""
        if (set(variants), rows) == (self.variants, self.rows):
            return self
        smaller = copy(self)
        smaller.options = self.options_without(self.variants - set(variants))
        smaller.variants, smaller.rows = set(variants), rows
        del smaller.expected
        return smaller

    @cached_property
    def weakness(self):
        """The number of filters that change nothing; more than that for a scenario that shows nothing."""
        # With absent items or a rule's sides named, it is open which thousand itemsets set the default threshold.
        found_threshold = "default_threshold" in self.variants
        if not self.expected.rows or (found_threshold and max(self.expected.min_counts) > lowest_count(self.options)):
            return len(VARIANTS)
        return sum(
            self.size_without({name, "top"}) == self.size_without({"top"} - {name}) for name in self.variants & FILTERS
        )

    def size_without(self, variants):
        if not variants & self.variants:
            return len(self.expected.rows)
        options = self.options_without(variants | {"measures"})
        return len(answer(self.command, self.rows, **options).rows)
