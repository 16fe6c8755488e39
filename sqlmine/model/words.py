"""Small pieces of the sentences that sqlmine says."""


def counted(number: int, noun: str) -> str:
    plural = "entities" if noun == "entity" else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def flag(option: str) -> str:
    """An option as the command line spells it."""
    return "--" + option.replace("_", "-")
