"""One HTTP POST, with failures of the connection sorted by whether they can heal."""

import os
import ssl
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import aiohttp

from medparity.errors import InputError, MedparityError, RunStopped
from medparity.models.credentials import Redactor
from medparity.models.endpoint import Endpoint, Response
from medparity.models.protocol import Transient
from medparity.version import __version__

_CONNECT_SECONDS = 10.0
_MOST_REDIRECTS = 3
_REDIRECTS_THAT_KEEP_THE_BODY = (307, 308)


class Transport:
    def __init__(
        self, endpoint: Endpoint, *, authorization: str | None, timeout: float, redact: Redactor
    ) -> None:
        self._endpoint = endpoint
        self._timeout = timeout
        self._redact = redact
        headers = {"Content-Type": "application/json", "User-Agent": f"medparity/{__version__}"}
        # Given with each request: aiohttp also shows a session's own headers to a proxy.
        self._headers = {"Authorization": authorization} if authorization else None
        tls = _tls_context() if endpoint.url.startswith("https:") else True
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=tls),  # the scheduler sets the only limit
            headers=headers,
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=timeout, sock_connect=_CONNECT_SECONDS),
        )

    async def post(self, body: bytes) -> Response:
        url = self._endpoint.url
        for _ in range(_MOST_REDIRECTS + 1):
            response = await self._post_once(url, body)
            if not 300 <= response.status < 400:
                return response
            target = urljoin(url, response.headers.get("Location", ""))
            same_origin = urlsplit(target)[:2] == urlsplit(url)[:2]
            if not (same_origin and response.status in _REDIRECTS_THAT_KEEP_THE_BODY):
                break
            url = target
        raise RunStopped(
            f"{self._endpoint.base} redirects to {self._redact.error(target.partition('?')[0])} "
            f"(HTTP {response.status}), and no case was sent there. If that is the model's "
            "address, give it as --base-url."
        )

    async def close(self) -> None:
        await self._session.close()

    async def _post_once(self, url: str, body: bytes) -> Response:
        try:
            async with self._session.post(
                url,
                data=body,
                headers=self._headers,
                proxy=self._endpoint.proxy,
                allow_redirects=False,
            ) as response:
                text = (await response.read()).decode("utf-8-sig", "replace")
                return Response(response.status, response.headers, text)
        except (aiohttp.ClientError, OSError) as error:
            # The original holds the request's URL and headers, which --debug would print.
            raise self._explain(error) from None

    def _explain(self, error: Exception) -> MedparityError:
        base = self._endpoint.base
        cause = self._redact.error(str(error)) or type(error).__name__
        match error:
            case aiohttp.ClientConnectorCertificateError():
                return RunStopped(
                    f"The certificate of {base} is not trusted: {cause}. If your organisation has "
                    "its own certificate authority, set SSL_CERT_FILE to its certificate file."
                )
            case aiohttp.ClientSSLError() if not isinstance(error.os_error, ssl.SSLEOFError):
                return RunStopped(
                    f"No secure connection to {base} could be made: {cause}. If the server does "
                    "not use TLS, begin the base URL with http://."
                )
            case aiohttp.ClientHttpProxyError() if error.status < 500:
                return RunStopped(
                    f"The proxy refused to reach {base} (HTTP {error.status}). Check the login in "
                    "HTTPS_PROXY, or add the host to NO_PROXY."
                )
            case aiohttp.ClientConnectorError() | aiohttp.ConnectionTimeoutError():
                check = (
                    "the proxy settings" if self._endpoint.proxy else "that the server is running"
                )
                return Transient(
                    f"Cannot connect to {base}: {cause}. Check --base-url, and {check}.", setup=True
                )
            case TimeoutError():
                return Transient(f"{base} did not reply within {self._timeout:g} seconds.")
            case _:
                speaks_no_http = isinstance(error, aiohttp.ClientResponseError)
                return Transient(f"The connection to {base} broke: {cause}", setup=speaks_no_http)


def _tls_context() -> ssl.SSLContext:
    context = ssl.create_default_context()  # reads SSL_CERT_FILE and SSL_CERT_DIR
    if bundle := os.environ.get("REQUESTS_CA_BUNDLE"):
        try:
            if Path(bundle).is_dir():
                context.load_verify_locations(capath=bundle)
            else:
                context.load_verify_locations(cafile=bundle)
        except OSError as error:
            raise InputError(
                f"REQUESTS_CA_BUNDLE names {bundle}, which holds no certificates ({error}). "
                "Correct it or unset it."
            ) from error
    return context
