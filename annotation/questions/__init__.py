"""Labelling the pipeline's questions, and retraining their classifier."""
