# Moved: until every importer follows.
from dueling.table.stand_ins import legend as legend  # noqa: E402, F811, I001
from dueling.table.stand_ins import stand_ins as stand_ins  # noqa: E402, F811, I001
