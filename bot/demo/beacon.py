"""A local drand beacon. Its key is made anew each time, so no bot that is deployed can know it."""

import secrets
from collections.abc import Callable
from datetime import datetime
from hashlib import sha256

from aiohttp import web
from py_arkworks_bls12381 import G2Point, Scalar

from engine.dice.beacon import CHAIN, message, published_at


class LocalBeacon:
    def __init__(self, clock: Callable[[], datetime]) -> None:
        self.clock = clock
        self._secret = Scalar(secrets.randbits(120) + 1)
        self.key = bytes((G2Point() * self._secret).to_compressed_bytes()).hex()

    def signature(self, number: int) -> str:
        return bytes((message(number) * self._secret).to_compressed_bytes()).hex()

    def app(self) -> web.Application:
        app = web.Application()
        app.router.add_get(f"/{CHAIN}/public/{{round:[0-9]{{1,10}}}}", self.answer)
        return app

    async def answer(self, request: web.Request) -> web.Response:
        number = int(request.match_info["round"])
        if published_at(number) > self.clock():
            raise web.HTTPNotFound
        signature = self.signature(number)
        randomness = sha256(bytes.fromhex(signature)).hexdigest()
        return web.json_response({"round": number, "randomness": randomness, "signature": signature})
