-- Ask the driver to collect its garbage, as its cleaner does at intervals. A query on VALUES runs in the driver.
select java_method('java.lang.System', 'gc')
from values (1)
