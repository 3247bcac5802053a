"""Rebuild the adapters that ship in `weights/`."""
