"""Brings every generated part of the docs up to date: python docs/make_pages.py

options.md is generated whole. The other pages are edited in place, except between `<!-- generated: NAME -->` and
`<!-- end -->`, where this script puts the block of that name.
"""

import re
from pathlib import Path

import make_api
import make_cookbook
import make_how_it_works
import make_options

import sqlmine

FOLDER = Path(__file__).parent
_GENERATED = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def filled(page: str, blocks: dict[str, str]) -> str:
    text = (FOLDER / page).read_text(encoding="utf-8")
    return _GENERATED.sub(lambda found: f"{found[1]}\n{blocks[found[2]]}\n\n{found[3]}", text)


def pages() -> dict[str, str]:
    """What each page should say now."""
    script = sqlmine.compile(
        "rules", "order_lines", basket="order_id", item="product", min_support="1%", into="product_rules"
    )
    return {
        "options.md": make_options.page(),
        "api.md": filled("api.md", make_api.blocks()),
        **{page: filled(page, make_cookbook.blocks(page)) for page in ("cookbook.md", "sequences.md")},
        "how-it-works.md": filled("how-it-works.md", make_how_it_works.blocks()),
        "compiled-example.md": filled("compiled-example.md", {"script": f"```sql\n{script}```"}),
    }


if __name__ == "__main__":
    for name, text in pages().items():
        (FOLDER / name).write_text(text, encoding="utf-8")
