"""The kind of a result, by its metadata."""

import pytest

from sqlmine.commands.delivery import COMMANDS
from sqlmine.model.errors import InputError
from sqlmine.model.kinds import ITEMSETS
from sqlmine.results.metadata import kind_of


def test_the_kind_of_every_command_is_known():
    names = [kind.name for _, kind in COMMANDS.values()]
    assert [kind_of([], {"kind": name}).name for name in names] == names


def test_an_unknown_kind_is_not_taken_for_rules():
    with pytest.raises(InputError, match="knows no result of the kind 'sizes'"):
        kind_of(["size", "baskets"], {"kind": "sizes"})


def test_a_kept_step_is_known_by_its_columns():
    assert kind_of(["items", "count"], {"kind": "step"}) is ITEMSETS
