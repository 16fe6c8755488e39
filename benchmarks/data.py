"""Builds the databases. Each has its lines in sales(tid, item), and is kept in the work folder for the next run."""

import os
import runpy
import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb

from sqlmine.db.quoting import literal


@dataclass(frozen=True)
class Recipe:
    """`sql` sees make_sales(**sales) as `made`, the macros of `build`, and $parquet, a file to write."""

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


def _copies(recipe: Recipe, times: int) -> Recipe:
    """Each copy has baskets of its own, and keeps a seeded 85% of the lines. --scale makes fewer whole copies."""
    return Recipe(f"""
        create or replace temp macro kept(basket) as true;
        {recipe.sql};
        create temp table original as select dense_rank() over (order by tid) as basket, item from sales;
        create or replace table sales as
        select copy * (select max(basket) from original) + basket as tid, item
        from original, range(scaled({times})) as copies(copy)
        where hash(hash(tid), item) % 100 < 85
        order by tid""")


_SHUFFLED = "from made order by hash(row_number() over ())"
_EVENTS = "select tid, row_number() over () as time, item from made"
_PRODUCTS = """create table products as
    select distinct item, 'product ' || item as name, hash(item) % 100 as category, hash(item) % 10 as department
    from sales"""
_SHOP = f"""select tid, item, tid % 50 as store, (1 + hash(item) % 999)::decimal(9, 2) * 0.01 as price from made;
    {_PRODUCTS}"""
_ATTRIBUTES = [
    f"hash(tid * 100 + {n}) % {3 + n**2} as number_{n}, 'v' || hash(tid * 100 + {50 + n}) % {2 + n % 12} as text_{n}"
    for n in range(50)
]
_UNTUNED = {
    "text keys": "select 'order-' || md5(tid::varchar) as tid, 'product number ' || item as item from made",
    "UUID keys": "select md5(tid::varchar)::uuid as tid, md5(item::varchar)::uuid as item from made",
    "shuffled rows": _SHUFFLED,
    "repeated lines": "select made.* from made, range(4) as copy(n) where n <= hash(tid, item) % 4",
    "200,000 items": "select tid, if(hash(tid, item) % 2 = 0, item, 2000 + hash(item, tid) % 198000) as item from made",
    "dense data": """
        select tid, item from range((select count(*) // 25 from made)) as basket(tid), range(50) as shelf(item)
        where hash(tid * 50 + item) % 1000 < 400 + 4 * item""",
    "huge baskets": "from made union all select -tid, item::int from range(1, 6) as t(tid), range(5000) as i(item)",
    "view over Parquet": """from made limit 0;
        drop table sales; copy made to $parquet; create view sales as from read_parquet($parquet)""",
    "wide attributes": f"select {', '.join(_ATTRIBUTES)} from range((select count(*) // 50 from made)) as record(tid)",
}
_ONE_HOT = [f"bool_or(item = {n}) as has_{n}" for n in range(100)]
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
    "invoices": Recipe(
        "create table sales as from read_parquet(public('online_retail.parquet')) where kept(InvoiceNo)"
    ),
    "adult": Recipe("create table adult as from read_csv(public('adult.csv.gz')) where kept(fnlwgt)"),
    "five_baskets": Recipe("""
        create table sales as
        select tid, unnest(string_split(items, ' ')) as item
        from (values
            (1, 'bread butter milk'), (2, 'eggs milk yogurt'), (3, 'bread cheese eggs milk'),
            (4, 'eggs milk yogurt'), (5, 'cheese milk yogurt')
        ) as basket(tid, items)"""),
    "twins": Recipe("create table sales as from range(2) as basket(tid), range(scaled(50000)) as shelf(item)"),
    "ten_million_rules": Recipe("""
        create table sales as
        select kit * 100 + copy as tid, 'part ' || (kit * 8 + part) as item
        from range(scaled(1653)) as kits(kit), range(30) as copies(copy), range(8) as parts(part)
        where copy < 2 + kit % 9 or hash(kit * 100 + copy, part) % 2 = 0"""),
    "shapes": _sales(
        50_000,
        f"""{_SHOP};
        create table lists as
        select list(item) as items, string_agg('word' || item, ' ') as text, {", ".join(_ONE_HOT)}
        from sales group by tid""",
        seed=3,
    ),
    **{
        f"{name}, {size}": _sales(baskets, select, seed=3)
        for name, select in _UNTUNED.items()
        for size, baskets in [("small", 10_000), ("large", 200_000)]
    },
    "sales_1m": _sales(100_000),
    "sales_10m": _sales(1_000_000),
    "sales_10m_shop": _sales(1_000_000, "select *, tid % 50 as store_id, hash(item) % 10 as department from made"),
    "journey_joined": Recipe("""
        create table sales as
        select basket_id as tid, product_id as item, store_id, department
        from read_parquet(public('journey_transactions.parquet'))
        left join read_parquet(public('journey_products.parquet')) as product using (product_id) where kept(tid)"""),
    "events_1m": _sales(100_000, _EVENTS),
    "events_10m": _sales(1_000_000, _EVENTS),
    "events_100m": _sales(10_000_000, _EVENTS),
    "crawled": _sales(
        100_000, f"{_EVENTS} union all select -1, second, (hash(second) % 2000)::int from range(100000) as t(second)"
    ),
    "leviathan": Recipe("""
        create table sales as
        select tid, generate_subscripts(words, 1) as time, unnest(words)::int as item
        from (
            select row_number() over () as tid, string_split(trim(line), ' ')[:-2] as words
            from read_csv(public('sequences/leviathan.txt.gz'), names = ['line'], header = false, delim = '|')
        )
        where kept(tid)"""),
    "purchases": Recipe("""
        create table sales as
        select CustomerID as tid, InvoiceDate as time, StockCode as item
        from read_parquet(public('online_retail.parquet')) where Quantity > 0 and kept(CustomerID)"""),
    "sales_10m_other": _sales(1_000_000, seed=7, items=10_000),
    "sales_10m_shuffled": _sales(1_000_000, _SHUFFLED),
    "sales_20m": _sales(2_000_000),
    "sales_50m": _sales(5_000_000),
    "sales_50m_shuffled": _sales(5_000_000, _SHUFFLED),
    "sales_50m_shop": _sales(5_000_000, _SHOP),
    "sales_200m": _sales(20_000_000),
}
RECIPES |= {
    f"{name}_x{times}": _copies(RECIPES[name], times)
    for name, times in [("journey", 10), ("retail", 15), ("online_retail", 25)]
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
            create temp macro scaled(n) as ceil(n * {scale})::bigint;
            create temp macro kept(basket) as hash(basket) % 10000 < 10000 * {scale}""")
        if recipe.sales:
            make_sales = runpy.run_path(str(public_folder().parent / "make_sales.py"))["make_sales"]
            make_sales(str(made), **recipe.sales | {"baskets": round(recipe.sales["baskets"] * scale)})
            connection.execute(f"attach {literal(str(made))} as source; create temp view made as from source.sales")
        connection.execute(recipe.sql.replace("$parquet", literal(str(path.with_suffix(".parquet")))))
    made.unlink(missing_ok=True)
    partial.rename(path)


if __name__ == "__main__":
    build(sys.argv[1], float(sys.argv[2]), Path(sys.argv[3]))
