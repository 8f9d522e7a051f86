"""One measurement, in a process of its own on the site that the environment names.

`python -m benchmarks.probe NAME [NUMBER ...]` prints its figures as JSON. With `serve` for a name,
it measures whatever each line of standard input names, so that two sites can take turns.
"""

import json
import os
import sys

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "ladder.settings"
    django.setup()
    from benchmarks import measures

    for name, *numbers in map(str.split, sys.stdin) if sys.argv[1] == "serve" else [sys.argv[1:]]:
        print(json.dumps(getattr(measures, name)(*map(int, numbers))), flush=True)
