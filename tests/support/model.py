"""A language model on loopback, which is as strict about a request as a real service."""

import asyncio
from collections import deque
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer

NAME, KEY = "small-model", "a-test-key"


def reply(mechanics, left="nothing"):
    return f"Here it is.\n```yaml\n{mechanics}\n```\nLeft to people: {left}"


class LocalModel:
    """Each of `answers` is the model's words, a whole response, or an event to wait for."""

    def __init__(self):
        self.answers, self.requests, self.key = deque(), [], KEY

    @property
    def settings(self):
        return {"model_url": self.url, "model": NAME, "model_key": KEY}

    async def complete(self, request):
        if request.headers.get("Authorization") != f"Bearer {self.key}":
            raise web.HTTPUnauthorized
        body = await request.json()
        if body["model"] != NAME:
            raise web.HTTPNotFound
        roles = [message["role"] for message in body["messages"]]
        assert request.content_type == "application/json" and not body.get("stream")
        assert body.keys() <= {"model", "messages", "stream"}
        assert all(
            message.keys() == {"role", "content"} and message["content"] for message in body["messages"]
        )
        assert roles[roles[0] == "system" :] == ["user", *["assistant", "user"] * ((len(roles) - 1) // 2)]
        self.requests.append(body["messages"])
        while isinstance(answer := self.answers.popleft(), asyncio.Event):
            await answer.wait()
        if not isinstance(answer, str):
            return answer
        return web.json_response(
            {"choices": [{"index": 0, "message": {"role": "assistant", "content": answer}}]}
        )


@asynccontextmanager
async def local_model():
    model, app = LocalModel(), web.Application()
    app.router.add_post("/v1/chat/completions", model.complete)
    async with TestServer(app) as server:
        model.url = f"http://127.0.0.1:{server.port}/v1"
        yield model
