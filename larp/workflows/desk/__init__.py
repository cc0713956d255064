"""The sign-in desk: papers, walk-ins and getting phones signed in."""
