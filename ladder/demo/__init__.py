"""The simulated club behind `serve --demo`."""
