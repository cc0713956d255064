# Moved: until every importer follows.
from dueling.table.snapshot import Snapshot as Snapshot
from dueling.table.snapshot import square_names as square_names
