"""Measurements of speed, which docs/performance.md reports. None of them is a test."""
