"""The REST API. It only translates: every rule is in the functions that the pages call too."""
