-- For each column, whether the first rows hold a value twice, or a NULL.
select {% for cell in cells %}len(list_distinct(array_agg({{ cell }}))) < count(*){{ ", " if not loop.last }}{% endfor %}

from (select * from {{ records }} limit {{ probe }}) as probed
