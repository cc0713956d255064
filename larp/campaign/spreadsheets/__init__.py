"""The roster and the formulas from a spreadsheet, and the campaign's tables to one."""
