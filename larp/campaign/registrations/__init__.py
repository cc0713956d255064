"""Who is coming to each event."""
