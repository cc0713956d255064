"""The roster and the catalogues from a spreadsheet, and the campaign's tables to one."""
