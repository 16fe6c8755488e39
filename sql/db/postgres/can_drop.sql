-- Whether the role owns a table, and what would stop a DROP: all that depends on it or its row type, and is no part of it.
select
    pg_has_role(class.relowner, 'usage'),
    (
        select string_agg(distinct replace(pg_describe_object(link.classid, link.objid, 0), 'rule _RETURN on ', ''), ', ')
        from pg_depend as link
        where link.deptype = 'n'
            and (link.refclassid, link.refobjid) in ((class.tableoid, class.oid), (cast('pg_type' as regclass), class.reltype))
            and (link.classid, link.objid) not in (
                select classid, objid
                from pg_depend
                where refclassid = class.tableoid and refobjid = class.oid and deptype <> 'n'
            )
    )
from pg_class as class
where class.oid = cast({{ table | literal }} as regclass)
