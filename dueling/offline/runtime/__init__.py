"""The Python that a referee's phone runs: Pyodide, and a bundle of our own code."""
