"""Empty stores of both kinds."""

import pytest

from bot.store import open_store
from tests.support.azurite import MISSING, find_azurite, new_table_spec, running_azurite


@pytest.fixture(scope="session")
def azurite():
    if not find_azurite():
        pytest.skip(MISSING)
    with running_azurite() as server:
        yield server


@pytest.fixture
def sqlite_spec(tmp_path):
    return f"sqlite:{tmp_path / 'games.db'}"


@pytest.fixture
def azure_spec(azurite, monkeypatch):
    monkeypatch.setenv("PICKAXE_TABLE_CONNECTION_STRING", azurite.connection_string())
    return new_table_spec()


@pytest.fixture(params=["sqlite", "azure"])
def store_spec(request):
    """A STORE argument for an empty store, once for each kind."""
    return request.getfixturevalue(f"{request.param}_spec")


@pytest.fixture
async def each_store(store_spec):
    store = await open_store(store_spec)
    yield store
    await store.close()
