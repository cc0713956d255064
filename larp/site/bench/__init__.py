"""Benchmarks. Speed targets live here, never in timed tests."""
