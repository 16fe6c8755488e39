"""Builds the databases. Each has its lines in sales(tid, item), and is kept in the work folder for the next run."""

import os
import runpy
import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb

from sqlmine.quoting import literal


@dataclass(frozen=True)
class Recipe:
    """`sql` sees make_sales(**sales) as `made`, and the macros public(file), scaled(n) and kept(basket)."""

    sql: str
    sales: dict[str, int] | None = None


def _sales(baskets: int, select: str = "from made", **options: int) -> Recipe:
    return Recipe(f"create table sales as {select}", {"baskets": baskets, **options})


def _fimi(name: str) -> Recipe:
    return Recipe(f"""
        create table sales as
        select tid, unnest(string_split(trim(line), ' '))::int as item
        from (
            select row_number() over () as tid, line
            from read_csv(public('{name}.dat.gz'), columns = {{'line': 'varchar'}}, header = false, delim = '|')
        )
        where kept(tid)""")


_SHUFFLED = "from made order by hash(row_number() over ())"
RECIPES = {
    **{name: _fimi(name) for name in ("retail", "T10I4D100K", "chess", "mushroom")},
    "journey": Recipe("""
        create table sales as
        select basket_id as tid, product_id as item, store_id, sales_value
        from read_parquet(public('journey_transactions.parquet')) where kept(tid);
        create table products as
        select product_id as item, product_type, product_category, department
        from read_parquet(public('journey_products.parquet'))"""),
    "online_retail": Recipe("""
        create table sales as
        select InvoiceNo as tid, StockCode as item
        from read_parquet(public('online_retail.parquet')) where kept(tid)"""),
    "adult": Recipe("create table adult as from read_csv(public('adult.csv.gz')) where kept(fnlwgt)"),
    "five_baskets": Recipe("""
        create table sales as
        select tid, unnest(string_split(items, ' ')) as item
        from (values
            (1, 'bread butter milk'), (2, 'eggs milk yogurt'), (3, 'bread cheese eggs milk'),
            (4, 'eggs milk yogurt'), (5, 'cheese milk yogurt')
        ) as basket(tid, items)"""),
    "sales_10m": _sales(1_000_000),
    "sales_10m_other": _sales(1_000_000, seed=7, items=10_000),
    "sales_10m_shuffled": _sales(1_000_000, _SHUFFLED),
    "sales_50m": _sales(5_000_000),
    "sales_50m_shuffled": _sales(5_000_000, _SHUFFLED),
}


def public_folder() -> Path:
    if "SQLMINE_DATA" not in os.environ:
        sys.exit("Set SQLMINE_DATA to the folder of public data, which has make_sales.py beside it.")
    return Path(os.environ["SQLMINE_DATA"]).resolve()


def build(name: str, scale: float, path: Path) -> None:
    recipe = RECIPES[name]
    partial, made = path.with_suffix(".partial"), path.with_suffix(".made")
    partial.unlink(missing_ok=True)
    with duckdb.connect(partial) as connection:
        connection.execute(f"""
            set enable_progress_bar = false;
            create temp macro public(file) as {literal(f"{public_folder()}/")} || file;
            create temp macro beside(suffix) as {literal(str(path.with_suffix("")))} || suffix;
            create temp macro scaled(n) as ceil(n * {scale})::bigint;
            create temp macro kept(basket) as hash(basket) % 10000 < 10000 * {scale}""")
        if recipe.sales:
            make_sales = runpy.run_path(str(public_folder().parent / "make_sales.py"))["make_sales"]
            make_sales(str(made), **recipe.sales | {"baskets": round(recipe.sales["baskets"] * scale)})
            connection.execute(f"attach {literal(str(made))} as source; create temp view made as from source.sales")
        connection.execute(recipe.sql)
    made.unlink(missing_ok=True)
    partial.rename(path)


if __name__ == "__main__":
    build(sys.argv[1], float(sys.argv[2]), Path(sys.argv[3]))
