-- The first time and the last, as numbers; and a time that is none, such as NaN or infinity.
select min(number), max(number), min(case when number is null{{ " or abs(number) = cast('Infinity' as double)" if kind in ("real", "double") }} then cast(time as varchar) end)
from (select time, {{ number }} as number from {{ lines }} where basket_1 is not null) as timed
