"""The pages of the balance lab."""
