"""A campaign's join link, and newcomers' applications."""
