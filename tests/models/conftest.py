import os
import socket

import pytest

from tests.models.server import Server


@pytest.fixture
def only_loopback(monkeypatch):
    """No key or proxy from the developer's shell, and no host name that resolves."""
    for name in list(os.environ):
        if name.upper().startswith("OPENAI_") or name.upper().endswith(("_PROXY", "_CA_BUNDLE")):
            monkeypatch.delenv(name)
    resolve = socket.getaddrinfo

    def resolve_loopback(host, *args, **kwargs):
        if host != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return resolve(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", resolve_loopback)


@pytest.fixture
def server(only_loopback):
    with Server() as running:
        yield running
