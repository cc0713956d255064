"""The API of the balance lab."""
