"""Reading the API's requests, and answering its refusals."""
