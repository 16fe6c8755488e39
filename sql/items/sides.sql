-- The lines of the target, as side 0, and those of the baseline, as side 1.
{% if has_baseline %}
select *, 0 as {{ side }} from {{ lines }} where is_target
union all
select *, 1 from {{ lines }} where is_baseline
{% else %}
select *, case when is_target then 0 else 1 end as {{ side }} from {{ lines }}
{% endif %}
