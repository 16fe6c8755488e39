-- The items' bitmaps. A row is one chunk of {{ width }} words, and a chunk with no bit has no row.
select
    address,
    word // {{ width }} as chunk{% for word in range(width) %},
    bit_or(case when word % {{ width }} = {{ word }} then bits else 0 end) as w{{ word }}
{%- endfor %}

from {{ words }}
group by 1, 2
