"""The API's schema and its reference page."""
