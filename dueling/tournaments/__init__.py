"""Round robins, Swiss tournaments and knockouts."""
