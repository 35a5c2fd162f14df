"""A plain test run takes a quick share of these. `python -m tests.faults` takes them all."""

import os
from contextlib import AsyncExitStack

import pytest

from tests.faults.cluster import open_cluster
from tests.support.storage_proxy import storage_proxy


@pytest.fixture
async def cluster(store_spec, request, tmp_path):
    """No instance is started yet. On Azurite they go through `cluster.proxy`."""
    proxy, environment = None, {}
    async with AsyncExitStack() as stack:
        if store_spec.startswith("azure"):
            proxy = await stack.enter_async_context(storage_proxy(request.getfixturevalue("azurite")))
            environment = {"PICKAXE_TABLE_CONNECTION_STRING": proxy.connection_string}
        seed = int(os.environ.get("FAULTS_SEED", 1))
        cluster = await stack.enter_async_context(
            open_cluster(store_spec, environment, tmp_path / "bot.log", seed)
        )
        cluster.proxy = proxy
        yield cluster
