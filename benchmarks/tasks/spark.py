"""sqlmine and FPGrowth, each on a new local Spark with the same settings, started and loaded before the clock.

With `warm`, each does the job once beforehand, as on a Spark that has been running: Java has then compiled its code.
"""

import os
from contextlib import contextmanager
from tempfile import gettempdir

import duckdb
from pyspark.ml.fpm import FPGrowth
from pyspark.sql import SparkSession, functions

import sqlmine
from benchmarks.cases import LINES, ONE
from benchmarks.tasks.feeding import SLACK


@contextmanager
def session(database):
    os.chdir(gettempdir())
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    with duckdb.connect(database) as connection:
        connection.execute("copy sales to 'sales.parquet'")
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.memory": "6g",
        "spark.local.dir": gettempdir(),
        "spark.sql.shuffle.partitions": os.cpu_count(),
        "spark.ui.enabled": False,
    }
    with SparkSession.builder.master("local[*]").config(map=settings).getOrCreate() as spark:
        spark.read.parquet("sales.parquet").write.saveAsTable("sales")
        yield spark


def _bring_back(spark, database, select):
    with duckdb.connect(database) as connection:
        connection.from_arrow(spark.sql(select).toArrow()).create("result")


def _fit(spark, min_count, min_confidence):
    baskets = spark.table("sales").groupBy("tid").agg(functions.collect_set("item").alias("items")).cache()
    support = (min_count - 0.5) / baskets.count()
    return baskets, FPGrowth(minSupport=support, minConfidence=min_confidence - SLACK).fit(baskets)


def rules(database, clock, warm=False, **options):
    with session(database) as spark:
        if warm:
            sqlmine.rules(spark, into="warm_up", **options)
        with clock():
            sqlmine.rules(spark, into="result", **options)
        _bring_back(spark, database, "select * from result")


def fpgrowth(database, clock, min_count, min_confidence, warm=False, **_):
    with session(database) as spark:
        if warm:
            _fit(spark, min_count, min_confidence)[1].associationRules.write.saveAsTable("warm_up")
            spark.catalog.clearCache()
        with clock():
            baskets, model = _fit(spark, min_count, min_confidence)
            model.associationRules.write.saveAsTable("result")
        total = baskets.count()
        as_counts = f"""
            select
                sort_array(antecedent) as antecedent, consequent, bigint(round({total} * support)) as count,
                bigint(round({total} * support / confidence)) as antecedent_count,
                bigint(round({total} * confidence / lift)) as consequent_count, {total} as total_baskets
            from result"""
        _bring_back(spark, database, as_counts)


def recommend(database, clock, **options):
    with session(database) as spark:
        sqlmine.rules(spark, into="rules", **options | ONE)
        with clock():
            return {"rows": len(sqlmine.recommend(spark, rules="rules", into="result", **LINES))}


def transform(database, clock, min_count, min_confidence, **_):
    with session(database) as spark:
        baskets, model = _fit(spark, min_count, min_confidence)
        model.associationRules.cache().count()
        with clock():
            model.transform(baskets).select("tid", "prediction").write.saveAsTable("result")
