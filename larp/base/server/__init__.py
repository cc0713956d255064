"""The server's runtime: threads, compression, headers and static files."""
