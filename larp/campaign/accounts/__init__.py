"""Password accounts, which may span campaigns."""
