"""What a result's column of numbers holds, by its name."""

import re

_WHOLE = re.compile(r"(?!expected_)(.*_)?(count|length|baskets|entities)|rank|offered|hits")
_SHARE = re.compile(r"(.*_)?(support|confidence)|improvement|difference|hit_rate")


def is_whole(name: str) -> bool:
    return bool(_WHOLE.fullmatch(name))


def is_share(name: str) -> bool:
    """A share, or the gap between two, reads best as a percentage."""
    return bool(_SHARE.fullmatch(name))
