"""The site: people, events and characters."""
