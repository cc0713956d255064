"""Who is on site, and what they were handed."""
