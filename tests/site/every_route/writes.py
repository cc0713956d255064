import re

_NOT_OURS = re.compile(r'^[A-Z ]+"(axes_|django_session)')


def kept_writes(queries):
    """The writes to our tables that no rollback undid."""
    writes, marks = [], {}
    for sql in (query["sql"] for query in queries):
        if sql.startswith("SAVEPOINT"):
            marks[sql.split()[-1]] = len(writes)
        elif sql.startswith("ROLLBACK TO"):
            del writes[marks[sql.split()[-1]] :]
        elif sql.startswith(("INSERT", "UPDATE", "DELETE")) and not _NOT_OURS.search(sql):
            writes.append(sql)
    return writes
