{% from "items/macros.sql" import same_basket %}
{% macro up_to(ticks) %}cast(count(*) over (partition by entity order by time asc range between unbounded preceding and {{ "%d following" % ticks if ticks else "current row" }}) as {{ positions }}){% endmacro %}
-- Each item of each event. Times end here: an event has a position, which counts the lines of its entity up to it.
-- The next step must lie at a position from `soonest` to `latest`, and a pattern that starts here must end by `reach`.
select *
from (
    select
        entity,
        pattern,
        cast(rank() over (partition by entity order by time asc) as {{ positions }}) as position,
{% if clock.min_gap or clock.adjacent %}
        {{ up_to((clock.min_gap or 1) - 1) }} + 1 as soonest,
{% endif %}
{% if clock.is_bounded %}
        least(lines{{ ", " ~ up_to(clock.max_gap) if clock.max_gap is not none }}{{ ", %s + 1" % up_to(0) if clock.adjacent }}) as latest,
{% endif %}
{% if clock.max_span is not none %}
        {{ up_to(clock.max_span) }} as reach,
{% endif %}
        row_number() over (partition by entity order by time asc) > rank() over (partition by entity order by time asc) as is_tied
    from (
        select entity.entity, cast(code.id as {{ ids }}) as pattern, {{ clock.ticks }} as time{{ ", cast(entity.lines * %d as %s) as lines" % (most_nodes, positions) if clock.is_bounded }}
        from {{ lines }} as line
        join {{ entities }} as entity on {{ same_basket(lines, "entity", "line") }}
        {{ "left " if clock.adjacent }}join {{ codes }} as code on code.item = line.item{{ " and code.grp = line.grp" if lines.by }}
    ) as coded
) as placed
where pattern is not null
