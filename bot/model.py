"""A language model behind an OpenAI-compatible API."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

import aiohttp
import msgspec
from yarl import URL

PATIENCE = 120.0  # seconds, for one answer
AZURE_SCOPE = "https://cognitiveservices.azure.com/.default"
_LARGEST_ANSWER = 1 << 20
_AZURE_HOSTS = (".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com")
_CAUSES = {
    401: "The model's service did not accept the bot's key or identity",
    403: "The model's service did not accept the bot's key or identity",
    404: "The model's service has no such model or address",
    429: "The model is busy, or its quota is spent",
}


class ModelTrouble(Exception):
    """The message is for players. It quotes nothing that the service said."""


class _Message(msgspec.Struct):
    content: str


class _Choice(msgspec.Struct):
    message: _Message


class _Completion(msgspec.Struct):
    choices: list[_Choice]


def is_azure(url: str) -> bool:
    """The bot's own token goes to no other host."""
    return (URL(url).host or "").endswith(_AZURE_HOSTS)


@dataclass(frozen=True)
class Model:
    url: str
    name: str
    key: str = field(default="", repr=False)
    token: Callable[[], Awaitable[str]] | None = None  # the bot's own identity, in place of a key
    patience: float = PATIENCE

    async def answer(self, messages: Sequence[dict[str, str]]) -> str:
        try:
            async with asyncio.timeout(self.patience):
                body = await self._post({"model": self.name, "messages": messages, "stream": False})
            return msgspec.json.decode(body, type=_Completion).choices[0].message.content
        except TimeoutError:
            raise ModelTrouble(f"The model did not answer within {self.patience:g} seconds.") from None
        except aiohttp.ClientError:
            raise ModelTrouble("The model's service could not be reached.") from None
        except (msgspec.DecodeError, UnicodeError, RecursionError, IndexError):
            raise ModelTrouble("The model's service gave no answer that I can read.") from None

    async def _post(self, request: dict[str, object]) -> bytes:
        key = self.key or (await self.token() if self.token else "")
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(), headers=headers) as session,
            session.post(f"{self.url}/chat/completions", json=request, allow_redirects=False) as response,
        ):
            if response.status != 200:
                cause = _CAUSES.get(response.status, "The model's service answered with an error")
                raise ModelTrouble(f"{cause} (HTTP {response.status}).")
            body = bytearray()
            async for chunk in response.content.iter_any():
                if len(body := body + chunk) > _LARGEST_ANSWER:
                    raise ModelTrouble("The model's answer was far too long.")
            return bytes(body)
