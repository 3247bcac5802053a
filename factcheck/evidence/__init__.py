"""The passages that checks have cited."""
