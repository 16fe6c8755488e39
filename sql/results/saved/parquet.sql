-- Takes the scan of a saved Parquet file. Gives its own columns.
select * exclude (sqlmine_file) from ({{ rows }})
