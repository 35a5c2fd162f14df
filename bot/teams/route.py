"""POST /api/messages: refuses what it must, cheapest check first, and hands the rest to the adapter."""

import logging
import time

from aiohttp import web

from bot.addresses import origin
from bot.logs import activity_id
from bot.settings import Settings
from bot.teams.activity import Activity, Malformed, decode
from bot.teams.adapter import Adapter, Response
from bot.teams.limits import LARGEST_REQUEST, RateLimit
from bot.teams.tokens import KeysUnavailable, Unauthorized
from bot.teams.turns import Turns

log = logging.getLogger(__name__)

_TOO_LARGE = f"A request can be at most {LARGEST_REQUEST:,} bytes."


class AnotherTenant(Exception):
    pass


class Route:
    def __init__(self, settings: Settings, adapter: Adapter, turns: Turns) -> None:
        self._settings = settings
        self._adapter = adapter
        self._turns = turns
        self._log_lines = RateLimit(at_once=100, a_second=1)  # strangers must not be able to fill the disk

    async def post(self, request: web.Request) -> web.Response:
        arrived = time.monotonic()
        activity_id.set("")
        auth_header = request.headers.get("Authorization", "")
        if not auth_header and not self._settings.local:
            return self._refuse(401, "There is no bearer token.")
        if request.content_type != "application/json":
            return self._refuse(415, "An activity is sent as application/json.")
        if (request.content_length or 0) > LARGEST_REQUEST:
            return self._refuse(413, _TOO_LARGE)
        try:
            activity = decode(await request.read())
            activity_id.set(activity.id or "")
            if not self._settings.allows_service(activity.service_url):
                status = 403 if self._settings.local else 401
                why = "This service URL is not allowed."
                return self._refuse(status, why, service=origin(activity.service_url))
            status, body = await self._adapter.process(
                auth_header, activity, lambda: self._turn(activity, arrived)
            )
        except web.HTTPRequestEntityTooLarge:
            return self._refuse(413, _TOO_LARGE)
        except web.RequestPayloadError:
            return self._refuse(400, "The body could not be read.")
        except Malformed as error:
            return self._refuse(400, str(error))
        except Unauthorized as error:
            return self._refuse(401, str(error))
        except AnotherTenant:
            return self._refuse(403, "This bot serves another organisation.", tenant=activity.tenant)
        except KeysUnavailable as error:
            return self._refuse(503, str(error))
        return web.Response(status=status, body=body, content_type="application/json" if body else None)

    async def _turn(self, activity: Activity, arrived: float) -> Response:
        # A genuine token proves only that Microsoft relayed this. Any tenant can install a bot by its id.
        if not self._settings.local and activity.tenant.lower() != self._settings.tenant.lower():
            raise AnotherTenant
        return await self._turns.take(activity, arrived)

    def _refuse(self, status: int, reason: str, **clues: str) -> web.Response:
        if self._log_lines.allows():
            log.warning("Refused a request", extra={"status": status, "reason": reason, **clues})
        headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
        return web.json_response({"error": reason}, status=status, headers=headers)
