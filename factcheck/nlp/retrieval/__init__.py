"""From a claim to the few passages that bear on it."""
