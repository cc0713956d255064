"""The questions that the odds calculator answers, on the command line, the page and the API."""
