-- The patterns that are the {{ side }} of some candidate. A head and a tail meet on what they share.
{% set link = "candidate.tail" if by_candidate else "candidate.middle" %}
select distinct
    candidate.{{ side }} as pattern,
    {{ link }} as link
{%- if side == "tail" %}, candidate.{{ level.last }} as code{% elif by_candidate %}, candidate.id as candidate{% endif %}

from {{ level }} as candidate
where (candidate.{{ level.last }} & 1) = {{ 1 if is_later else 0 }}
