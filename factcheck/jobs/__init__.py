"""Durable background work: a row is the truth, and a worker only ever holds a lease on it."""
