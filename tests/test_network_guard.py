"""These raise Python's audit events by hand, so no socket is opened even if the guard is broken."""

import sys

import pytest

from tests.support import network


@pytest.mark.parametrize(
    "event",
    [
        ("socket.connect", None, ("192.0.2.1", 443)),
        ("socket.connect", None, ("2001:db8::1", 443, 0, 0)),
        ("socket.sendto", None, ("192.0.2.1", 53)),
        ("socket.bind", None, ("", 0)),
        ("socket.getaddrinfo", "bot.invalid", 443, 0, 0, 0),
        ("socket.getaddrinfo", b"localhost.invalid", 443, 0, 0, 0),
        ("socket.gethostbyname", "bot.invalid"),
    ],
)
def test_anything_beyond_loopback_is_blocked_and_noted(event):
    with pytest.raises(network.LeftLoopback):
        sys.audit(*event)
    assert network.attempts.pop().startswith(event[0])


@pytest.mark.parametrize("address", [("127.0.0.1", 80), ("::1", 80, 0, 0), ("localhost", 80), "a.sock"])
def test_loopback_is_let_through(address):
    sys.audit("socket.connect", None, address)
    assert network.attempts == []


def test_a_host_name_is_blocked_before_it_is_resolved():
    reached = []
    connect = network.checked_first(lambda _, address: reached.append(address))
    with pytest.raises(network.LeftLoopback):
        connect(None, ("bot.invalid", 443))
    network.attempts.clear()
    assert reached == []
