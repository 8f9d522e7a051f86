#!/usr/bin/env python3
"""Runs the site's commands from a checkout."""

from ladder.cli import main

if __name__ == "__main__":
    main()
