"""A table in Azure Table Storage."""

import asyncio
import os
import re
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any

from azure.core import MatchConditions
from azure.core.exceptions import ClientAuthenticationError, HttpResponseError
from azure.data.tables import TableEntity, UpdateMode
from azure.data.tables.aio import TableClient
from azure.identity.aio import AzureCliCredential, ManagedIdentityCredential

from bot.store.errors import Conflict, StoreError, Unavailable
from bot.store.table import ABSENT, Change, Item, check_size, retried

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{2,62}")
_PROPERTY = 48_000  # bytes: under the 64 KiB that one property holds, even in base 64
_CONNECTION_STRINGS = ("PICKAXE_TABLE_CONNECTION_STRING", "AZURE_STORAGE_CONNECTION_STRING")
_RANGE = "PartitionKey eq @partition and RowKey ge @start and RowKey lt @end"
_QUICK, _SLOW = 1.5, 15.0  # seconds: a click's request leaves time for another try
# The SDK's own retries would repeat a write behind our back, and take far longer than a click may.
_OPTIONS: dict[str, Any] = {"retry_total": 0, "connection_timeout": _SLOW, "read_timeout": _SLOW}


class _Missing(StoreError):
    pass


class AzureTable:
    def __init__(self, name: str, environment: Mapping[str, str] = os.environ) -> None:
        if not _NAME.fullmatch(name) or name.lower() == "tables":
            raise StoreError(f"“{name}” cannot name a table: use 3 to 63 letters and digits, a letter first.")
        self._credential: ManagedIdentityCredential | AzureCliCredential | None = None
        self._client = self._connect(name, environment)

    @classmethod
    async def open(cls, name: str, *, create: bool) -> "AzureTable":
        table = cls(name)
        try:
            await table._prepare(create)
        except BaseException:
            await table.close()
            raise
        return table

    @retried
    async def get(self, partition: str, key: str) -> Item | None:
        try:
            async with _request(_QUICK):
                return _item(await self._client.get_entity(partition, key))
        except _Missing:
            return None

    async def scan(self, partition: str, start: str, end: str, limit: int) -> list[Item]:
        bounds = {"partition": partition, "start": start, "end": end}
        try:
            return await self._query(bounds, limit, _QUICK)
        except Unavailable:
            return await retried(self._query)(bounds, limit, _SLOW)

    async def write(self, partition: str, changes: Sequence[Change]) -> dict[str, str]:
        check_size(changes)
        small = len(changes) < 10 and sum(len(change.value or b"") for change in changes) < _PROPERTY
        try:
            async with _request(_QUICK if small else _SLOW):
                results = await self._client.submit_transaction([_operation(partition, c) for c in changes])
        except _Missing as error:
            # Azure fails a whole batch over deleting what is already gone.
            rest = [c for c in changes if c[1:] != (None, None) or await self.get(partition, c.key)]
            if len(rest) == len(changes):
                raise Conflict("An item was deleted by someone else.") from error
            return await self.write(partition, rest) if rest else {}
        return {c.key: r["etag"] for c, r in zip(changes, results, strict=True) if c.value is not None}

    async def close(self) -> None:
        await self._client.close()
        if self._credential:
            await self._credential.close()

    async def _query(self, bounds: dict[str, str], limit: int, seconds: float) -> list[Item]:
        items: list[Item] = []
        async with _request(seconds):
            # The pager follows continuations, which even an empty page may carry.
            async for entity in self._client.query_entities(
                _RANGE, parameters=bounds, results_per_page=limit
            ):
                items.append(_item(entity))
                if len(items) == limit:
                    break
        return items

    def _connect(self, name: str, environment: Mapping[str, str]) -> TableClient:
        endpoint = environment.get("PICKAXE_TABLE_ENDPOINT")
        # The general Azure variable may be meant for another program, so our own two come first.
        for variable in _CONNECTION_STRINGS[:1] if endpoint else _CONNECTION_STRINGS:
            if environment.get(variable):
                try:
                    return TableClient.from_connection_string(environment[variable], name, **_OPTIONS)
                except (ValueError, KeyError):
                    raise StoreError(f"{variable} is not a storage connection string.") from None
        if not endpoint:
            raise StoreError(f"Table Storage needs {_CONNECTION_STRINGS[0]} or PICKAXE_TABLE_ENDPOINT.")
        if not re.match(r"https://[^/\s]", endpoint):
            raise StoreError("PICKAXE_TABLE_ENDPOINT must be the table service's https:// address.")
        # With shared keys off, an admin's own machine has only their `az login`.
        identity = environment.get("AZURE_CLIENT_ID")
        self._credential = ManagedIdentityCredential(client_id=identity) if identity else AzureCliCredential()
        return TableClient(endpoint, name, credential=self._credential, **_OPTIONS)

    @retried
    async def _prepare(self, create: bool) -> None:
        try:
            async with _request(_SLOW):
                if create:
                    await self._client.create_table()
                else:
                    await anext(aiter(self._client.query_entities("PartitionKey eq 'none'")), None)
        except Conflict:
            pass  # it is there already


@asynccontextmanager
async def _request(seconds: float) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except HttpResponseError as error:
        raise _translated(error) from error
    except TimeoutError as error:
        raise Unavailable(f"Table Storage did not answer within {seconds:g} seconds.") from error
    except Exception as error:  # a broken answer can fail anywhere in the SDK's parsing
        raise Unavailable(f"Table Storage could not be reached ({type(error).__name__}).") from error


def _translated(error: HttpResponseError) -> StoreError:
    status = error.status_code or 0
    # The SDK rewraps a credential's failure as if the table had answered it.
    signing_in = any(isinstance(each, ClientAuthenticationError) for each in (error, error.__cause__))
    if signing_in and status not in (401, 403):
        why = "No token for Table Storage. Set AZURE_CLIENT_ID to a managed identity, or run `az login`."
        return Unavailable(why)
    if status in (409, 412):
        return Conflict("An item was changed by someone else.")
    if status == 404:
        if "TableNotFound" in f"{getattr(error, 'error_code', '')} {error.message}":
            return StoreError("The table does not exist.")
        return _Missing("The table or its item does not exist.")
    if status in (401, 403):
        return StoreError(
            f"Table Storage refused the credentials ({status}). Check the key, or that the identity has the "
            "Storage Table Data Contributor role."
        )
    if 400 <= status < 500 and status not in (408, 429):
        return StoreError(f"Table Storage refused the request ({status}).")
    return Unavailable(f"Table Storage is not working ({status or 'no answer'}).")


def _operation(partition: str, change: Change) -> Any:
    entity: dict[str, Any] = {"PartitionKey": partition, "RowKey": change.key}
    condition = {"etag": change.expect, "match_condition": MatchConditions.IfNotModified}
    if change.value is None:
        return "delete", entity, condition if change.expect else {}
    for part, start in enumerate(range(0, len(change.value), _PROPERTY)):
        entity[f"v{part:02}"] = change.value[start : start + _PROPERTY]
    if change.expect == ABSENT:
        return "create", entity
    if change.expect is None:
        return "upsert", entity, {"mode": UpdateMode.REPLACE}
    return "update", entity, {"mode": UpdateMode.REPLACE, **condition}


def _item(entity: TableEntity) -> Item:
    parts = [entity[name] for name in sorted(entity) if re.fullmatch(r"v\d\d", name)]
    value = b"".join(part if isinstance(part, bytes) else str(part).encode() for part in parts)
    return Item(entity["RowKey"], value, str(entity.metadata["etag"]))
