"""Keeps the test process on loopback. The SDKs call Microsoft's hosts whenever a setting is left out."""

import ipaddress
import socket
import sys

import pytest

_LOOK_UPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}
_ADDRESSED = {"socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg", "socket.getnameinfo"}

attempts = []


class LeftLoopback(OSError):
    pass


def is_loopback(host):
    host = host.decode(errors="replace") if isinstance(host, bytes) else host
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def _check(event, args):
    if event in _LOOK_UPS:
        host = args[0]
    elif event in _ADDRESSED and isinstance(args[-1], tuple):  # a Unix socket's address is a path
        host = args[-1][0]
    else:
        return
    if host is not None and not is_loopback(host):
        attempts.append(f"{event} {host!r}")
        raise LeftLoopback(f"Tests may reach only loopback, and this was {attempts[-1]}.")


def checked_first(method):
    """Python resolves a host name before it raises the audit event, which would be too late."""

    def guarded(self, *args):
        _check("socket.connect", args)
        return method(self, *args)

    return guarded


def pytest_configure():
    sys.addaudithook(_check)
    for name in ("connect", "connect_ex", "sendto"):
        setattr(socket.socket, name, checked_first(getattr(socket.socket, name)))


@pytest.fixture(autouse=True)
def stays_on_loopback():
    """Fails the test even if the code under it swallowed the error."""
    yield
    made, attempts[:] = attempts[:], []
    assert not made, f"The test tried to leave loopback: {made}"
