"""Where evidence comes from, and the passages that checks have cited."""
