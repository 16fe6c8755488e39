"""The PrefixSpan of rusket and of Spark, for logs with one item an event. Each stores items and count."""

import numpy as np
import pyarrow as pa

import sqlmine
from benchmarks.tasks.feeding import as_lists, decode, timed


def rusket(database, clock, table, entity, time, item, min_count, **_):
    """Fed sorted arrays, through the function behind its class, which would build and sort a data frame too."""
    from rusket._rusket import prefixspan_mine_py

    with timed(database, clock) as connection:
        entities, items = connection.sql(f"select {entity}, {item} from {table} order by 1, {time}").to_arrow_table()
        entities, coded = entities.to_numpy(), items.combine_chunks().dictionary_encode()
        starts = np.flatnonzero(np.r_[True, entities[1:] != entities[:-1], True]).astype(np.uintp)
        counts, patterns = prefixspan_mine_py(starts, coded.indices.to_numpy().astype(np.uint32), min_count, None)
        connection.from_arrow(
            pa.table({"items": decode(as_lists(patterns), coded.dictionary), "count": counts})
        ).create("result")
    return {"rows": len(counts)}


def ours_on_spark(database, clock, command, **options):
    from benchmarks.tasks.spark import session

    with session(database) as spark, clock():
        return {"rows": len(sqlmine.sequences(spark, into="result", **options))}


def spark(database, clock, table, entity, time, item, min_count, **_):
    from pyspark.ml.fpm import PrefixSpan

    from benchmarks.tasks.spark import session

    in_order = f"transform(sort_array(collect_list(struct({time}, {item}))), event -> array(event.{item}))"
    with session(database) as spark:
        with clock():
            histories = spark.sql(f"select {in_order} as sequence from {table} group by {entity}").cache()
            miner = PrefixSpan(minSupport=(min_count - 0.5) / histories.count(), maxPatternLength=100)
            miner.findFrequentSequentialPatterns(histories).write.saveAsTable("result")
        return {"rows": spark.table("result").count()}
