"""One JSON object a line, with nothing in it that a player typed or must not see."""

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from pathlib import PurePath

activity_id: ContextVar[str] = ContextVar("activity_id", default="")

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line: dict[str, object] = {"at": at, "level": record.levelname, "logger": record.name}
        if _is_ours(record.name):
            line["message"] = _message(record)
            line |= {key: value for key, value in vars(record).items() if key not in _STANDARD_FIELDS}
        else:  # libraries put headers, bodies and the text of exceptions in arguments and later lines
            line["message"] = str(record.msg).partition("\n")[0][:200]
        if activity := activity_id.get():
            line["activity"] = activity
        if record.exc_info and record.exc_info[1]:
            line["errors"] = _errors(record.exc_info[1])
        return json.dumps(line, default=str)


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)  # below WARNING, the SDKs log whole requests


def _message(record: logging.LogRecord) -> str:
    """Only the bot's own errors are written with a log in mind, so any other is named by its type alone."""
    if not record.args or not isinstance(record.args, tuple):
        return record.getMessage()
    return str(record.msg) % tuple(
        type(arg).__name__ if isinstance(arg, BaseException) and not _is_ours(type(arg).__module__) else arg
        for arg in record.args
    )


def _is_ours(name: str) -> bool:
    return name.partition(".")[0] == "bot"


def _errors(error: BaseException | None) -> list[dict[str, object]]:
    """The type and place of an error and its causes, but not their text, which may quote a post or cup."""
    chain: list[dict[str, object]] = []
    while error is not None and len(chain) < 5:
        frames = traceback.walk_tb(error.__traceback__)
        places = [f"{'/'.join(PurePath(f.f_code.co_filename).parts[-3:])}:{line}" for f, line in frames]
        chain.append({"type": type(error).__name__, "stack": places[-12:]})
        error = error.__cause__ or error.__context__
    return chain
