-- Takes lines, and gives one row: the fields of a Survey, and how many rows have a bare NA that means NULL.
{% set any_fault = [padded, blank, marker] | join("|") %}
select
    bool_or(contains(line, ',')) as has_comma,
    bool_or(case when contains(line, '"') then not regexp_full_match(line, {{ tidy | literal }}) end) as has_loose_quote,
    bool_or(regexp_matches(faulty, {{ padded | literal }})) as is_padded,
    bool_or(regexp_matches(faulty, {{ blank | literal }})) as has_blank_row,
    bool_or(regexp_matches(faulty, {{ marker | literal }})) as has_marker,
    {{ "count_if(regexp_matches(faulty, %s))" % (bare_na | literal) if quotes_all_text else 0 }} as bare_na
from (
    select line, case when regexp_matches(line, {{ any_fault | literal }}) then line end as faulty
    from (
{{ lines }}
    )
)
