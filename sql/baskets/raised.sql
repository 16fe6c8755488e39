-- The items that are frequent at a higher count.
select {% for column in columns %}{{ "cast(" ~ min_count ~ " as bigint) as " if column == "min_count" }}{{ column }}{{ ", " if not loop.last }}{% endfor %}

from {{ items }}
where {{ "case when (id & 1) = 1 then total - count else count end" if absent else "count" }} >= {{ min_count }}
