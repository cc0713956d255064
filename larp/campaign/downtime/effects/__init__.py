"""What an answer does to a sheet, on its release or at the desk."""
