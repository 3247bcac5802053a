"""How fast each feature is through each interface. `make bench` runs it all."""
