"""Whatever must know every game: settings, addresses, the command line and the bench."""
