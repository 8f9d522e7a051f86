#!/usr/bin/env python3
from ladder.cli import main

if __name__ == "__main__":
    main()
