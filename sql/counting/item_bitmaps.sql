-- Pack slots into the items' bitmaps. A row is one chunk of {{ layout.width }} bits, and a chunk with no bit has no row.
select
    address,
    slot // {{ layout.width }} * {{ layout.planes }} + plane as chunk,
    {{ spell.chunk_of("slot %% %d" % layout.width, layout.width) }} as bits
from {{ slots }}
group by 1, 2
