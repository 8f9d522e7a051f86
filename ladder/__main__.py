"""Lets `python -m ladder` run the commands."""

from ladder.cli import main

if __name__ == "__main__":
    main()
