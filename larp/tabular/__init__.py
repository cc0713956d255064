"""Reading and writing CSV and XLSX, with no Django."""
