{# What engines spell differently. A template calls these as spell.NAME(…).

   Here they are in DuckDB's dialect, from which sqlglot translates them. An engine replaces one with a macro of the
   same name in spellings.<engine>.sql, in its own dialect. A function that neither can spell is an error. #}

{# A 64-bit hash of one bigint. #}
{% macro hash_of_number(number) %}hash({{ number }}){% endmacro %}

{# A row for each whole number from `first` to `last`. It stands alone in a SELECT list: Spark refuses even a cast around it. #}
{% macro series(first, last) %}unnest(generate_series({{ first }}, {{ last }})){% endmacro %}

{# A number from 1 up that no other row has. Rows that follow each other mostly get numbers that do. #}
{% macro any_number() %}row_number() over (){% endmacro %}

{# A row's position in the order in which it is read, from 1. #}
{% macro row_position() %}row_number() over (){% endmacro %}

{# The whole quotient of numbers that may not fit in a bigint. #}
{% macro large_quotient(dividend, divisor) %}({{ dividend }}) // {{ divisor }}{% endmacro %}

{# part / whole >= above / below, exactly, where the products may not fit in a bigint. #}
{% macro large_reaches(part, whole, above, below) %}cast({{ part }} as hugeint) * {{ below }} >= cast({{ whole }} as hugeint) * {{ above }}{% endmacro %}

{# A list without its repeats, in any order. On a short list, searching is cheaper than hashing. #}
{% macro distinct_members(list) %}
case
    when len({{ list }}) <= 64 then list_filter({{ list }}, lambda member, position: list_position({{ list }}, member) = position)
    else list_distinct({{ list }})
end
{% endmacro %}

{# A double as DuckDB writes it. #}
{% macro double_as_text(number) %}cast({{ number }} as varchar){% endmacro %}

{# A timestamp that epoch_us takes, as it does not nanoseconds with a zone. No cast may depend on the session's zone. #}
{% macro to_microseconds(time) %}
case when typeof({{ time }}) in ('TIMESTAMP WITH TIME ZONE', 'TIMESTAMPTZ_NS') then make_timestamp(epoch_us(cast({{ time }} as timestamptz))) else cast({{ time }} as timestamp) end
{% endmacro %}

{# The lower-cased words of a text. A word is a run of letters, marks and digits, with any apostrophes inside it. #}
{% macro words(text) %}
regexp_extract_all(lower({{ text }}), '[\p{L}\p{M}\p{N}]+(?:[''’][\p{L}\p{M}\p{N}]+)*', 0)
{% endmacro %}

{# The members of a JSON list, each as text. #}
{% macro json_members(json) %}from_json({{ json }}, '["varchar"]'){% endmacro %}

{# An amount of --value as a number that can be summed. #}
{% macro decimal_amount(amount) %}{{ amount }}{% endmacro %}

{# The members of a list that the bits of a mask pick. Bit 0 is for the first. #}
{% macro picked(list, mask) %}list_filter({{ list }}, lambda member, position: ({{ mask }} >> (position - 1)) & 1 = 1){% endmacro %}

{# A chunk is one value that holds `width` bits. This aggregate makes one, with the bit at each row's position set. #}
{% macro chunk_of(position, width) %}bitstring_agg(cast({{ position }} as integer), 0, {{ width }} - 1){% endmacro %}

{% macro in_both(one, other) %}({{ one }} & {{ other }}){% endmacro %}

{% macro in_first_only(one, other) %}({{ one }} & ~{{ other }}){% endmacro %}

{% macro bits_set(chunk) %}bit_count({{ chunk }}){% endmacro %}

{% macro is_set(chunk, position) %}get_bit({{ chunk }}, {{ position }}) = 1{% endmacro %}

{# The XOR of a number that is computed from each `member` of a list, which may be empty. #}
{% macro xor_of(list, number) %}coalesce(list_bit_xor(list_transform({{ list }}, lambda member: {{ number }})), 0){% endmacro %}

{# The members of a list past its first so many. #}
{% macro after(list, skipped) %}{{ list }}[{{ skipped }} + 1:len({{ list }})]{% endmacro %}

{# The first members of a list. #}
{% macro first(list, number) %}{{ list }}[1:{{ number }}]{% endmacro %}

{# A list from its lowest member up, whatever the connection's default order. #}
{% macro sorted(list) %}list_sort({{ list }}, 'ASC'){% endmacro %}

{# The rest are for the SQL of `sqlmine compile`, which does not know the type of any column. #}

{# A value of any type as text that is compared and ordered by its bytes. #}
{% macro by_bytes(value) %}{{ value | as_text }}{% endmacro %}

{# Where a comparison ignores spaces at the end of a text, a mark after them makes them count. #}
{% macro marked(text) %}{{ text }}{% endmacro %}

{% macro unmarked(text) %}{{ text }}{% endmacro %}

{# `text` if the value is text, which a collation could take for another value. Otherwise any one text will do. #}
{% macro if_text(value, text) %}case when typeof({{ value }}) = 'VARCHAR' or typeof({{ value }}) like 'ENUM%' then {{ text }} else '' end{% endmacro %}

{# Whether a value's type is one of whole numbers. #}
{% macro is_integer(value) %}typeof({{ value }}) like '%INT%'{% endmacro %}

{# 0, unless the condition holds. Then the statement fails, and shows the message. #}
{% macro refuse(condition, message) %}case when {{ condition }} then error({{ message }}) else 0 end{% endmacro %}

{# What to make an item's name from: a whole double is 10, not 10.0, so that it matches an integer. #}
{% macro as_name(value) %}{{ value }}{% endmacro %}

{# A number as it is written, so that a 32-bit 0.7 is not below the edge 0.7. #}
{% macro as_written(number) %}cast(cast({{ number }} as varchar) as double){% endmacro %}
