"""What every game that plays itself needs: processes and statistics. No Django."""
