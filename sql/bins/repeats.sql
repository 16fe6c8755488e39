-- For each column, whether a value repeats in the first rows.
select {% for cell in cells %}len(list_distinct(array_agg({{ cell }}))) < count(*){{ ", " if not loop.last }}{% endfor %}

from (select * from {{ records }} limit {{ probe }}) as probed
