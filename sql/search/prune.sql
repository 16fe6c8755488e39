{% from "items/ids.sql" import item_key %}
-- Prune: keep a candidate only if each of its subsets is frequent. The two that were joined are known to be.
{# A subset is found by its key. A false match only lets a candidate be counted, unless the search is for more than
   support. Then it must be `exact`. #}
select {{ spell.any_number() }} as id, candidate.*
from {{ joined }} as candidate
{% for dropped in droppable %}
semi join {{ frequent }} as without_{{ dropped }}
    on without_{{ dropped }}.key = xor(candidate.key, {{ item_key(ids, "candidate." ~ dropped) }})
    {% for item in joined.items if exact and item != dropped %}
    and without_{{ dropped }}.item_{{ loop.index }} = candidate.{{ item }}
    {% endfor %}
{% endfor %}
