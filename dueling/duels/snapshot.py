# Moved: until every importer follows.
from dueling.table.snapshot import Snapshot as Snapshot  # noqa: E402, F811, I001
from dueling.table.snapshot import square_names as square_names  # noqa: E402, F811, I001
