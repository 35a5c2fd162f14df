"""Fetches a round of the drand beacon. It believes a relay only as far as the signature goes."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

import aiohttp
import msgspec

from engine.dice.beacon import KEY, Round, address, is_signed, published_at, round_to_await

PATIENCE = 2.0  # seconds for each relay
_GRACE = timedelta(seconds=5)  # a round takes a moment to reach the relays
_LARGEST_ANSWER = 4_000
_NOT_YET = (404, 425)

_WRONG = "The beacon's answer does not carry its signature."
_LATE = "The beacon has not published the round. It is late, or the bot's clock is ahead."
_DOWN = "The beacon could not be reached."


class BeaconTrouble(Exception):
    """The message is for the players."""


class _Answer(msgspec.Struct):
    signature: str


@dataclass(frozen=True)
class Beacon:
    relays: tuple[str, ...]
    clock: Callable[[], datetime]
    test_key: str = ""
    patience: float = PATIENCE

    async def fetch(self, number: int) -> Round | None:
        """None if the round is only just due."""
        if not self.relays:
            raise BeaconTrouble("The beacon is turned off in this bot's settings.")
        troubles = set()
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=self.patience)) as session:
            for relay in self.relays:
                asked = self._signature(session, relay, number), self._is_behind(session, relay)
                signature, early = await asyncio.gather(*asked, return_exceptions=True)
                if isinstance(signature, str):
                    return Round(number, signature, self.test_key, early is True)
                if not isinstance(signature, BeaconTrouble):
                    raise signature
                troubles.add(str(signature))
        trouble = next(each for each in (_WRONG, _LATE, _DOWN) if each in troubles)
        if trouble == _LATE and self.clock() < published_at(number) + _GRACE:
            return None
        raise BeaconTrouble(trouble)

    async def _is_behind(self, session: aiohttp.ClientSession, relay: str) -> bool:
        """Whether the round that a move would be given now is already out."""
        number = round_to_await(self.clock())
        await self._signature(session, relay, number)
        return self.clock() < published_at(number)

    async def _signature(self, session: aiohttp.ClientSession, relay: str, number: int) -> str:
        body = b""
        try:
            async with session.get(address(number, relay), allow_redirects=False) as response:
                if response.status != 200:
                    raise BeaconTrouble(_LATE if response.status in _NOT_YET else _DOWN)
                async for chunk in response.content.iter_any():
                    if len(body := body + chunk) > _LARGEST_ANSWER:
                        raise BeaconTrouble(_WRONG)
            signature = msgspec.json.decode(body, type=_Answer).signature.lower()
        except (TimeoutError, aiohttp.ClientError):
            raise BeaconTrouble(_DOWN) from None
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise BeaconTrouble(_WRONG) from None
        if not is_signed(number, signature, self.test_key or KEY):
            raise BeaconTrouble(_WRONG)
        return signature
