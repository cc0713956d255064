"""The roster from a spreadsheet, and the campaign's tables to one."""
