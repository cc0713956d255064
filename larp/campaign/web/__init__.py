"""What every page of a campaign shares: its frame, its forms and its viewer."""
