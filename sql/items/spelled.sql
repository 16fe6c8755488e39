-- How this engine spells a whole number that is a double.
select cast(cast({{ number }} as double) as varchar)
