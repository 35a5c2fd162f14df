"""What the environment tells the bot. Anything missing or misspelt stops the start."""

import os
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from msgspec import Struct

from bot.addresses import TEAMS_SERVICE_URLS, is_loopback, is_loopback_url, is_private_in_transit, is_under
from engine.dice.beacon import RELAYS

MANAGED_IDENTITY = "UserAssignedMSI"
SINGLE_TENANT = "SingleTenant"

VARIABLES = {
    "MicrosoftAppType": "app_type",
    "MicrosoftAppId": "app_id",
    "MicrosoftAppPassword": "app_password",
    "MicrosoftAppTenantId": "tenant",
    "AZURE_CLIENT_ID": "identity",
    "PICKAXE_STORE": "store",
    "PICKAXE_HOST": "host",
    "PICKAXE_PORT": "port",
    "PICKAXE_PUBLIC_URL": "public_url",
    "PICKAXE_ROLZ_URL": "rolz_url",
    "PICKAXE_TARGETED_MESSAGES": "targeted_messages",
    "PICKAXE_BEACON_URLS": "beacon_urls",
    "PICKAXE_BEACON_TEST_KEY": "beacon_test_key",
    "PICKAXE_MODEL_URL": "model_url",
    "PICKAXE_MODEL": "model",
    "PICKAXE_MODEL_KEY": "model_key",
    "PICKAXE_LOG_LEVEL": "log_level",
    "PICKAXE_SERVICE_URLS": "service_urls",
    "PICKAXE_OPENID_URL": "openid_url",
    "PICKAXE_LOGIN_URL": "login_url",
}
STORE_VARIABLES = ("PICKAXE_TABLE_CONNECTION_STRING", "PICKAXE_TABLE_ENDPOINT", "AZURE_CLIENT_ID")

_KNOWN = {name.upper(): name for name in (*VARIABLES, *STORE_VARIABLES)}
_READ_IN_LOCAL_MODE = {
    "store",
    "port",
    "rolz_url",
    "beacon_urls",
    "beacon_test_key",
    "targeted_messages",
    "log_level",
    "model_url",
    "model",
    "model_key",
}
GUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")


class SettingsError(Exception):
    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


class Settings(Struct, frozen=True, kw_only=True):
    """An instance is always valid, so no path to the route can leave it open by accident."""

    local: bool = False
    app_type: str = ""
    app_id: str = ""
    app_password: str = ""
    tenant: str = ""
    identity: str = ""  # a managed identity's client ID
    store: str = ""  # empty for the default store
    host: str = "127.0.0.1"
    port: int = 3978
    public_url: str = ""
    rolz_url: str = "https://rolz.org"  # empty turns rooms off
    targeted_messages: str = "on"
    beacon_urls: tuple[str, ...] = RELAYS
    beacon_test_key: str = ""  # a stand-in's, trusted in place of the pinned key
    model_url: str = ""  # empty turns suggestions off
    model: str = ""
    model_key: str = ""
    log_level: str = "INFO"
    service_urls: tuple[str, ...] = TEAMS_SERVICE_URLS
    openid_url: str = "https://login.botframework.com/v1/.well-known/openidconfiguration"
    login_url: str = "https://login.microsoftonline.com"

    def __post_init__(self) -> None:
        if faults := [*(self._local_faults() if self.local else self._sign_in_faults()), *self._faults()]:
            raise SettingsError(faults)

    def __repr__(self) -> str:
        return f"Settings(local={self.local}, app_id={self.app_id!r})"  # never the password

    @classmethod
    def local_mode(cls, **overrides: Any) -> "Settings":
        return cls(**{"local": True, "rolz_url": "", "beacon_urls": (), **overrides})

    @classmethod
    def from_environment(
        cls, environment: Mapping[str, str] = os.environ, *, local: bool = False, **options: Any
    ) -> "Settings":
        """`options` come from the command line and win, unless they are None."""
        given = {name.upper(): _unquoted(value) for name, value in environment.items()}  # as Windows does
        values = {
            field: _read(field, given[name.upper()])
            for name, field in VARIABLES.items()
            if given.get(name.upper()) and (field in _READ_IN_LOCAL_MODE or not local)
        } | {field: value for field, value in options.items() if value is not None}
        faults = [*_misspelt(environment)]
        try:
            settings = cls.local_mode(**values) if local else cls(**values)
        except SettingsError as error:
            raise SettingsError(faults + error.faults) from None
        if faults:
            raise SettingsError(faults)
        return settings

    @property
    def is_federated(self) -> bool:
        """A single-tenant app with no secret signs in on the word of a managed identity that it trusts."""
        return self.app_type == SINGLE_TENANT and not self.app_password

    def allows_service(self, url: str) -> bool:
        return is_loopback_url(url) if self.local else is_under(url, self.service_urls)

    def _local_faults(self) -> Iterator[str]:
        if not is_loopback(self.host):
            yield "--local checks no one's identity, so it listens on loopback only. Leave out --host."
        if self.rolz_url and not is_loopback_url(self.rolz_url):
            yield "--local talks to loopback only. Unset PICKAXE_ROLZ_URL, or give it a loopback address."
        if not all(map(is_loopback_url, self.beacon_urls)):
            yield "--local talks to loopback only. Unset PICKAXE_BEACON_URLS, or give it a loopback address."
        if self.model_url and not is_loopback_url(self.model_url):
            yield "--local talks to loopback only. Unset PICKAXE_MODEL_URL, or give it a loopback address."

    def _sign_in_faults(self) -> Iterator[str]:
        if self.app_type not in (MANAGED_IDENTITY, SINGLE_TENANT):
            yield f"Set MicrosoftAppType to {MANAGED_IDENTITY} or {SINGLE_TENANT}, as on the Azure Bot."
        if not GUID.fullmatch(self.app_id):
            yield "Set MicrosoftAppId to the Azure Bot's Microsoft App ID, a GUID."
        if not GUID.fullmatch(self.tenant):
            yield "Set MicrosoftAppTenantId to your directory's tenant ID, a GUID."
        if self.is_federated and not GUID.fullmatch(self.identity):
            yield (
                "Set MicrosoftAppPassword to the value of the app's client secret, "
                "or AZURE_CLIENT_ID to the client ID of a managed identity that the app trusts."
            )

    def _faults(self) -> Iterator[str]:
        if self.beacon_test_key and not self.local:
            yield "Unset PICKAXE_BEACON_TEST_KEY. It is for --local, since its owner could choose every roll."
        if self.model_url and not self.model:
            yield "Set PICKAXE_MODEL to the model's name, or on Azure its deployment's."
        if (self.model or self.model_key) and not self.model_url:
            yield "Set PICKAXE_MODEL_URL to the model's API, such as http://127.0.0.1:11434/v1."
        if not (self.model_key.isascii() and self.model_key.isprintable()):
            yield "PICKAXE_MODEL_KEY holds a character that no key has. Copy it again."
        if not 0 <= self.port < 65_536:
            yield "PICKAXE_PORT must be a port number, such as 3978."
        if self.targeted_messages not in ("on", "off"):
            yield "PICKAXE_TARGETED_MESSAGES must be on or off."
        if self.log_level not in _LOG_LEVELS:
            yield f"PICKAXE_LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}."
        for name, field in VARIABLES.items():
            value = getattr(self, field)
            urls = value if field.endswith("_urls") else [value] if field.endswith("_url") else []
            if not all(is_private_in_transit(url) for url in urls if url):
                yield f"{name} must start with https:// (http:// only for loopback) and have no query."


def store_setting() -> str:
    """For commands that need the store and nothing else."""
    return _unquoted(os.environ.get("PICKAXE_STORE", ""))


def _unquoted(value: str) -> str:
    """A shell takes the quotation marks off a value, but `docker run --env-file` and cmd.exe do not."""
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip())


def _read(field: str, text: str) -> Any:
    match field:
        case "port":
            return int(text) if re.fullmatch(r"[0-9]{1,5}", text) else -1
        case "service_urls":
            return tuple(text.replace(",", " ").split())
        case "targeted_messages":
            return text.lower()
        case "beacon_urls":
            return tuple(url.rstrip("/") for url in text.replace(",", " ").split())
        case "log_level":
            return text.upper()
        case "app_type":
            return next((t for t in (MANAGED_IDENTITY, SINGLE_TENANT) if t.lower() == text.lower()), text)
        case "rolz_url" if text.lower() == "off":
            return ""
    return text.rstrip("/") if field.endswith("_url") else text


def _misspelt(environment: Mapping[str, str]) -> Iterator[str]:
    for name in sorted(environment):
        if name.upper() not in _KNOWN:
            ours = name.upper().replace("_", "").startswith(("PICKAXE", "MICROSOFTAPP"))
            for guess in get_close_matches(name.upper(), _KNOWN, 1, 0.0 if ours else 0.9):
                yield f"{name} is not a setting. Did you mean {_KNOWN[guess]}?"
