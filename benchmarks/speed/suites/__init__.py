"""Each has `run(bench)`, which yields its timings."""
