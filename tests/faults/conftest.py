from contextlib import AsyncExitStack

import pytest

from tests.faults.cluster import open_cluster
from tests.faults.make_fixtures import FIXTURES
from tests.faults.old_stores import install
from tests.faults.share import EVERYTHING, SEED
from tests.support.storage_proxy import storage_proxy


def pytest_collection_modifyitems(items):
    def is_quick(item):
        return item.callspec.params["store_spec"] in getattr(item.function, "quick_on", ())

    if not EVERYTHING:
        items[:] = [item for item in items if "cluster" not in item.fixturenames or is_quick(item)]


@pytest.fixture
async def cluster(store_spec, request, tmp_path):
    """No instance is started yet. On Azurite they go through `cluster.proxy`.

    A test with a `release` starts from the store that it wrote.
    """
    proxy, environment = None, {}
    async with AsyncExitStack() as stack:
        if release := request.node.callspec.params.get("release"):
            await install(FIXTURES / release, store_spec, True, tmp_path)
        if store_spec.startswith("azure"):
            proxy = await stack.enter_async_context(storage_proxy(request.getfixturevalue("azurite")))
            environment = {"PICKAXE_TABLE_CONNECTION_STRING": proxy.connection_string}
        cluster = await stack.enter_async_context(
            open_cluster(store_spec, environment, tmp_path / "bot.log", SEED)
        )
        cluster.proxy = proxy
        yield cluster
