"""The steps of a check, in order: verify, ask, propose (or one of Place's presets), explain."""
