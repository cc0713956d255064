"""The dice systems, with no Django. Each is handed its dice and its time."""
