"""The commands `recommend`, and `backtest`, which tries its offers on baskets that it did not learn from."""

from sqlmine.commands.call import Call, Outcome
from sqlmine.commands.stored_rules import Applied, apply_rules, read_for_rules
from sqlmine.items.dictionary import read_dictionary
from sqlmine.items.holdout import hold_out
from sqlmine.items.ranges import disjoint_layers
from sqlmine.items.shapes import Lines
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import ascending
from sqlmine.model.specs import Offering, Sampling
from sqlmine.model.summary import Summary
from sqlmine.model.words import counted
from sqlmine.patterns.offers import Offers, best_offers, fillers, mined_offers, name_of, order_of, popular_items
from sqlmine.results.order import POPULAR_LAST


def recommend(call: Call) -> Outcome:
    runner, spec = call.runner, _offering(call)
    if "rules" in call.options.given:
        applied = apply_rules(read_for_rules(call))
        call, dictionary, offers = applied.call, applied.dictionary, _stored_offers(applied, spec)
    else:
        offers = mined_offers(dictionary := call.read_dictionary(), None, spec)
        advice = " They come from these baskets alone. To learn from others, give --rules." * (not offers.table.rows)
        runner.notes.append(f"Mined {counted(offers.table.rows, 'rule')} from one item to another.{advice}")
    lines, rows = dictionary.lines, best_offers(dictionary, offers, spec.offers)
    if spec.fill_popular:
        made = runner.keep(rows)
        more = fillers(dictionary, lines, made, popular_items(dictionary, lines), spec.offers)
        given = {"made": made, "fillers": more, "offers": offers, "lines": lines, "labels": dictionary.labels}
        rows = runner.step("patterns/offers/filled", **given)
    own = ["item", *["label"] * offers.labelled, "rank", "confidence", "lift", *offers.lists]
    summary = Summary(call.kind.noun, offers.baskets.total, dictionary.item_count, offers.min_count)
    return call.outcome(rows, lines, own, ascending(["rank"]), summary)


def backtest(call: Call) -> Outcome:
    runner, spec = call.runner, _offering(call)
    reading = read_for_rules(call) if "rules" in call.options.given else None
    call, (source, lines) = (reading.call, (reading.source, reading.lines)) if reading else (call, call.read_lines())
    _check_hidden(call, lines, is_mined=not reading)
    split = hold_out(runner, lines, by_test=bool(call.input.user_sql.test), seed=call.options.spec(Sampling).seed)
    if reading:
        applied = apply_rules(reading._replace(lines=split.served))
        dictionary, offers = applied.dictionary, _stored_offers(applied, spec)
        runner.notes.append("If the rules were mined on held-out baskets too, their hit rate flatters them.")
    else:
        offers = mined_offers(
            dictionary := read_dictionary(runner, source, split.learned, call.input), split.served, spec
        )
    runner.notes.append(f"Held out {counted(split.held_out, 'basket')}, and hid an item of each that has two or more.")

    made, popular = runner.keep(best_offers(dictionary, offers, spec.offers)), popular_items(dictionary, split.learned)
    columns = {name: name for name in [*lines.identity, "name"]}
    ruled, filling, commonest = (
        runner.select(each, columns)
        for each in [made, *(fillers(dictionary, split.served, own, popular, spec.offers) for own in (made, None))]
    )
    methods = {"rules": ruled, "rules_filled": runner.union([ruled, filling]), "popular": commonest}
    given = {"hidden": split.hidden, "lines": lines, "name": name_of(dictionary)}
    rows = runner.union(
        [runner.table("patterns/offers/hits", method=name, offers=each, **given) for name, each in methods.items()]
    )
    summary = Summary(call.kind.noun, split.total, None, offers.min_count)
    return call.outcome(rows, lines, call.kind.columns, POPULAR_LAST, summary)


def _offering(call: Call) -> Offering:
    order_of(spec := call.options.spec(Offering))
    if spec.support and "rules" in call.options.given:
        raise InputError("--min-support and --min-count are for the rules that are mined without --rules.")
    if call.options.given.keys() >= {"rules", "weight"} and call.kind.by_basket and not spec.fill_popular:
        raise InputError("With --rules, --weight only says which items are popular, so it needs --fill-popular.")
    return spec


def _stored_offers(applied: Applied, spec: Offering) -> Offers:
    runner, labels = applied.call.runner, applied.dictionary.labels
    lists = [name for name in applied.stored.lists if name.startswith("antecedent")]
    stored_labels = "consequent_labels" in applied.stored.lists
    given = {"rules": applied.rules, "members": applied.members, "order": order_of(spec)}
    table = runner.table("commands/apply/offers", shown=lists, labels=labels, stored_labels=stored_labels, **given)
    fired = runner.step("commands/apply/fired", held=applied.counter.baskets_of(table), offers=table)
    return Offers(table, fired, applied.counter.baskets, lists, bool(labels or stored_labels))


def _check_hidden(call: Call, lines: Lines, *, is_mined: bool) -> None:
    """Nothing may give a held-out basket, or its hidden item, away."""
    columns = {each.column for each in lines.ranges}
    overlap = any(len(disjoint_layers([each for each in lines.ranges if each.column == name])) > 1 for name in columns)
    if overlap or (columns and is_mined):
        raise InputError(
            f"backtest cannot hide a range of --attributes, such as {lines.ranges[0].name!r}: the held-out records "
            "would shape the bins, and overlapping ranges give each other away. Mine --rules on the other records, "
            "without --merge overlapping."
        )
    if lines.weighted and not call.input.user_sql.test:
        raise InputError("A basket with a --weight cannot be held out in part, so say which to hold out with --test.")
