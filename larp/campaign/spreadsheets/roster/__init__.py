"""The roster: reading its file, comparing it with the campaign, saving it and exporting it."""
