{% from "items/ids.sql" import of_group %}
{% set is_later = "pair.is_later" if pairs else "(other.%s & 1)" % level.last %}
{% set is_one_step = "one.steps + %s = 1" % is_later %}
-- Join: if one pattern without its first item is another without its last, they give a candidate with one item more.
-- `before` is the candidate without its last step, and `last_step` is that step alone. Its count is at `most` theirs.
select
    one.id as head,
    other.id as tail,
    one.tail as middle,
{% for item in level.items %}
    one.{{ item }},
{% endfor %}
    {{ "other.item_1 - 1 + pair.is_later" if pairs else "other." ~ level.last }} as item_{{ level.length + 1 }},
    one.steps + {{ is_later }} as steps,
    case when {{ is_later }} = 1 then 1 else one.step_length + 1 end as step_length,
    case when {{ is_later }} = 1 then one.id else one.before end as before,
    case when other.steps = 1 then other.id else other.last_step end as last_step,
{% for flag in flags %}
    (one.{{ flag }}{{ " and " ~ is_one_step if flag == "ending_with" }}) or (other.{{ flag }}{{ " and " ~ is_one_step if flag == "starting_with" }}) as {{ flag }},
{% endfor %}
    least(one.count, other.count{{ ", pair.most" if pairs }}) as most,
    one.grp
from {{ level }} as one
{% if pairs %}
join {{ pairs }} as pair on pair.a = one.id and pair.most >= {{ of_group(floors, "one.grp") }}
join {{ level }} as other on other.id = pair.b
{% else %}
join {{ level }} as other on other.head = one.tail
{% endif %}
