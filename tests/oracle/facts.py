"""What is known of an item: its label, and its value in the column of `across` or `within`."""

from collections import Counter, defaultdict

from .items import is_empty
from .thresholds import satisfies


def commonest(rows, option, options):
    """Each item's commonest text in the columns of an option; of equally common ones, the first."""
    if option not in options:
        return {}
    columns = [options[option]] if isinstance(options[option], str) else options[option]
    seen = defaultdict(Counter)
    for row in rows:
        text = " ".join(str(row[column]) for column in columns if not is_empty(row[column]))
        if text and not is_empty(row[options["item"]]) and satisfies(options.get("where"), row.get):
            seen[str(row[options["item"]])][text] += 1
    return {item: min(texts, key=lambda text: (-texts[text], text)) for item, texts in seen.items()}


class Kinship:
    """A coding in which `across` and `within` keep more items apart."""

    def __init__(self, coding, rows, options):
        self.coding, self.items_of = coding, coding.items_of
        self.values = {
            option: self.of_nodes(rows, option, options) for option in ("across", "within") if option in options
        }

    def of_nodes(self, rows, option, options):
        """An ancestor has the value that all its items share."""
        own, below = commonest(rows, option, options), defaultdict(set)
        for row in rows:
            if row["basket"] is not None and satisfies(options.get("where"), row.get):
                for node in self.items_of(row):
                    below[str(node)].add(own.get(str(row[options["item"]])))
        return {node: values.pop() for node, values in below.items() if len(values) == 1} | own

    def may_meet(self, one, other):
        return self.coding.may_meet(one, other) and all(
            (values.get(str(one)) is not None and values.get(str(one)) == values.get(str(other)))
            == (option == "within")
            for option, values in self.values.items()
        )
