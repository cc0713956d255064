# Moved: until every importer follows.
from dueling.table.stand_ins import legend as legend
from dueling.table.stand_ins import stand_ins as stand_ins
