"""People label; models retrain on the labels; datasets come out."""
