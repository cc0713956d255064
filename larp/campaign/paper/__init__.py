"""What has been printed, and the tallies that come back on paper."""
