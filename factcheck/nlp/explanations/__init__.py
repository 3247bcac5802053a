"""Short explanations of verdicts: select sentences, then post-edit them (Jolly, Atanasova and Augenstein 2022)."""
