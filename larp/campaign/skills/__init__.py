"""Skills, which are bought rank by rank."""
