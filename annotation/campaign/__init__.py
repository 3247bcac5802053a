"""Writing and labelling claims, as on Ullrich's FCheck platform."""
