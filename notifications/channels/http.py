"""What the channels that post over HTTP share."""

import requests

TIMEOUT_SECONDS = 10


def seconds_in(response: requests.Response, header: str) -> float:
    """The wait that a service asks for, within reason."""
    try:
        return min(24 * 3600, max(0.1, float(response.headers[header])))
    except (KeyError, ValueError):
        return 10
