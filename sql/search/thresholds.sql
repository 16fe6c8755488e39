-- Each count that is some group's threshold.
select distinct min_count
from {{ items }}
