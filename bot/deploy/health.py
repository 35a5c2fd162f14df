"""Waiting for the uploaded code to be the code that answers."""

import json
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import urlopen

from tenacity import Retrying, retry_if_result, stop_after_delay, wait_exponential

_REQUEST_SECONDS = 20


def wait_until_healthy(url: str, build: str, seconds: float) -> str:
    """Empty once the bot is well; else what was last wrong with it."""
    retrying = Retrying(
        retry=retry_if_result(bool),
        stop=stop_after_delay(seconds),
        wait=wait_exponential(multiplier=0.1, max=10),
        retry_error_callback=lambda attempts: attempts.outcome and attempts.outcome.result(),
    )
    return retrying(_fault, f"{url}/healthz", build)


def _fault(address: str, build: str) -> str:
    try:
        with urlopen(address, timeout=_REQUEST_SECONDS) as response:
            running = json.load(response)["build"]
    except HTTPError as error:
        error.close()
        return f"{address} answers with status {error.code}"
    except (OSError, HTTPException) as error:
        return f"{address} cannot be reached ({error})"
    except (ValueError, LookupError, TypeError):
        return f"what answers at {address} is not Pickaxe"
    return "" if running == build else "the earlier code is still running"
