"""How good the models are, on public data that the caller supplies."""
