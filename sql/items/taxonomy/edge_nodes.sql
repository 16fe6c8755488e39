-- Every node that an edge names.
select node from {{ edges }}
union
select ancestor from {{ edges }}
