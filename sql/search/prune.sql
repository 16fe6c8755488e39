{% from "items/ids.sql" import item_key %}
-- Prune: keep a candidate only if each of its subsets is frequent. The two that were joined are known to be.
{# With `ids`, a subset is found by its key. A false match only lets a candidate be counted, unless the search is for
   more than support. Then it must be `exact`, and compare the items, as plain SQL always does. #}
select {{ spell.any_number() ~ " as id, candidate.*" if ids else "candidate." ~ joined.items | join(", candidate.") }}
from {{ joined }} as candidate
{% for dropped in droppable %}
semi join {{ frequent }} as without_{{ dropped }}
    on {{ "without_%s.key = xor(candidate.key, %s)" % (dropped, item_key(ids, "candidate." ~ dropped)) if ids }}
    {% for item in joined.items if exact and item != dropped %}
    {{ "and " if ids or not loop.first }}without_{{ dropped }}.item_{{ loop.index }} = candidate.{{ item }}
    {% endfor %}
{% endfor %}
