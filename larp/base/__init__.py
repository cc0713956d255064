"""What every app shares: refusals, transactions and operation ids."""
