-- Each generator with each other item that could {{ "leave its count unchanged" if only == "closed" else "leave it frequent" }}.
{% set needed = "generator.count" if only == "closed" else "generator.min_count" %}
select
    {{ spell.any_number() }} as id,
    {{ level.items | join(", ") }},
    partner.b as item_{{ level.length + 1 }},
    generator.id as parent,
    generator.grp,
    {{ needed }} as min_count
from {{ level }} as generator
join {{ partners }} as partner on partner.a = generator.item_1 and partner.count >= {{ needed }}
semi join {{ partners }} as with_last
    on with_last.a = generator.{{ level.last }} and with_last.b = partner.b and with_last.count >= {{ needed }}
where partner.b not in ({{ level.items | join(", ") }})
