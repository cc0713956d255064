"""A whole camp on the real server. Only `staging` needs Django, in a process of its own."""
