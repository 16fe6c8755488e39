-- Each generator with each other item that could {{ "leave its count unchanged" if only == "closed" else "leave it frequent" }}.
{% set needed = "generator.count" if only == "closed" else "generator.min_count" %}
select
    row_number() over () as id,
    generator.id as parent,
    generator.root,
    partner.b as item,
    list_append(generator.items, partner.b) as items,
    generator.grp,
    {{ needed }} as min_count
from {{ level }} as generator
join {{ partners }} as partner on partner.a = generator.root and partner.count >= {{ needed }}
semi join {{ partners }} as with_last on with_last.a = generator.item and with_last.b = partner.b and with_last.count >= {{ needed }}
where not list_contains(generator.items, partner.b)
