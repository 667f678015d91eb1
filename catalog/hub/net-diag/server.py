"""Network calculations and checks. There is no DNS lookup, since answers inside the sandbox are synthetic."""

import http.client
import ipaddress
import os
import re
import socket
import ssl
import time
from contextlib import ExitStack, closing
from urllib.parse import parse_qs, quote, urlsplit

from mcp_stdio import Json, Server

TIMEOUT_SECONDS = 10
SECONDS_PER_DAY = 24 * 60 * 60
DEFAULT_PORTS = {"http": 80, "https": 443}
# The narrowest first, since a loopback address also counts as private.
ADDRESS_KINDS = ("unspecified", "loopback", "link_local", "multicast", "reserved", "private", "global")

CLOSED_WORLD = {"readOnlyHint": True, "openWorldHint": False}
OPEN_WORLD = {"readOnlyHint": True, "openWorldHint": True}
HOST = {"type": "string", "description": "A host name or an IP address"}
PORT = {"type": "integer", "description": "A TCP port", "minimum": 1, "maximum": 65535}
URL = {"type": "string", "description": "A whole URL, such as https://example.com/status"}

server = Server("net-diag", "1.0.0")


class UnreachableError(Exception):
    """The host is approved, but takes no connection."""


@server.tool(
    "subnet",
    "Works out a subnet's network and broadcast address, its first and last usable address, and how many it has.",
    {"cidr": {"type": "string", "description": "An IPv4 or IPv6 subnet, such as 192.168.1.0/24"}},
    required=["cidr"],
    annotations=CLOSED_WORLD,
)
def subnet(cidr: str) -> Json:
    network = ipaddress.ip_network(cidr, strict=False)
    # Point-to-point links and single hosts set no address aside, and IPv6 has no broadcast.
    sets_aside = network.num_addresses > 2
    has_broadcast = sets_aside and network.version == 4
    first, last = network[1 if sets_aside else 0], network[-2 if has_broadcast else -1]
    return {
        "network": str(network.network_address),
        "prefix": network.prefixlen,
        "netmask": str(network.netmask),
        "broadcast": str(network.broadcast_address) if has_broadcast else None,
        "first": str(first),
        "last": str(last),
        "count": exact(network.num_addresses),
        "usable": exact(int(last) - int(first) + 1),
    }


@server.tool(
    "classify_address",
    "Tells whether an IP address is global, private, shared, loopback, link-local, multicast, reserved or unspecified.",
    {"ip": {"type": "string", "description": "An IPv4 or IPv6 address"}},
    required=["ip"],
    annotations=CLOSED_WORLD,
)
def classify_address(ip: str) -> Json:
    address = ipaddress.ip_address(ip)
    judged = getattr(address, "ipv4_mapped", None) or address
    # Only the range of carrier-grade NAT is neither private nor global.
    kind = next((kind for kind in ADDRESS_KINDS if getattr(judged, f"is_{kind}")), "shared")
    return {"ip": str(address), "version": address.version, "kind": kind.replace("_", "-")}


@server.tool("parse_url", "Splits a URL into its parts.", {"url": URL}, required=["url"], annotations=CLOSED_WORLD)
def parse_url(url: str) -> Json:
    parts = urlsplit(url)
    if not parts.scheme or not parts.hostname:
        raise ValueError("The URL must have a scheme and a host, as in https://example.com.")
    return {
        "scheme": parts.scheme,
        "user": parts.username,
        "host": parts.hostname,
        "port": DEFAULT_PORTS.get(parts.scheme) if parts.port is None else parts.port,
        "path": parts.path,
        "query": parse_qs(parts.query, keep_blank_values=True),
        "fragment": parts.fragment,
    }


@server.tool(
    "check_port",
    "Checks whether a TCP port takes connections.",
    {"host": HOST, "port": PORT},
    required=["host", "port"],
    annotations=OPEN_WORLD,
)
def check_port(host: str, port: int) -> Json:
    started = time.monotonic()
    try:
        connect(host, port).close()
    except UnreachableError as error:
        return {"host": host, "port": port, "open": False, "problem": str(error)}
    return {"host": host, "port": port, "open": True, "time_ms": milliseconds_since(started)}


@server.tool(
    "check_http",
    "Requests a URL and reports the status, the time it took and any redirect, which it does not follow.",
    {"url": URL},
    required=["url"],
    annotations=OPEN_WORLD,
)
def check_http(url: str) -> Json:
    parts = urlsplit(url)
    if parts.scheme not in DEFAULT_PORTS or not parts.hostname:
        raise ValueError("The URL must start with http:// or https:// and name a host.")
    host, port = parts.hostname, DEFAULT_PORTS[parts.scheme] if parts.port is None else parts.port
    target = quote((parts.path or "/") + (f"?{parts.query}" if parts.query else ""), safe="%/?:@!$&'()*+,;=[]")
    started = time.monotonic()
    with closing(http.client.HTTPConnection(host, port)) as client:
        client.default_port = DEFAULT_PORTS[parts.scheme]
        # Plain HTTP is tunnelled too, or a site's own 403 would look like the proxy's.
        client.sock = connect_tls(host, port) if parts.scheme == "https" else connect(host, port)
        client.request("GET", target, headers={"User-Agent": "countersign-net-diag"})
        with client.getresponse() as response:
            redirect = response.getheader("Location") if 300 <= response.status < 400 else None
            return {"url": url, "status": response.status, "time_ms": milliseconds_since(started), "redirect": redirect}


@server.tool(
    "check_certificate",
    "Checks a host's TLS certificate and reports its issuer, its names and the days left, or why it is not valid.",
    {"host": HOST, "port": PORT | {"default": 443}},
    required=["host"],
    annotations=OPEN_WORLD,
)
def check_certificate(host: str, port: int = 443) -> Json:
    try:
        with connect_tls(host, port) as connection:
            certificate: Json = connection.getpeercert() or {}
    except ssl.SSLCertVerificationError as error:
        return {"host": host, "valid": False, "problem": error.verify_message}
    expires = ssl.cert_time_to_seconds(certificate["notAfter"])
    return {
        "host": host,
        "valid": True,
        "issuer": ", ".join(value for part in certificate["issuer"] for _, value in part),
        "names": [name for _, name in certificate.get("subjectAltName", ())],
        "expires": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(expires)),
        "days_left": int(expires - time.time()) // SECONDS_PER_DAY,
    }


def connect(host: str, port: int) -> socket.socket:
    """Connects through the proxy, because only its answer tells a blocked host from an unreachable one."""
    target = authority(host, port)
    proxy = urlsplit(os.environ.get("https_proxy", ""))
    if not proxy.hostname or not proxy.port:
        raise ConnectionError("This check needs the proxy that Countersign names in https_proxy.")
    with ExitStack() as on_failure:
        tunnel = on_failure.enter_context(socket.create_connection((proxy.hostname, proxy.port), TIMEOUT_SECONDS))
        tunnel.sendall(f"CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n\r\n".encode())
        with http.client.HTTPResponse(tunnel, method="CONNECT") as answer:
            try:
                answer.begin()
            except TimeoutError:
                raise UnreachableError(f"{target} did not answer within {TIMEOUT_SECONDS} seconds.") from None
        if answer.status == 403:
            raise PermissionError(f"{target} is blocked. An admin can approve it on the plugin's page.")
        if answer.status == 502:
            raise UnreachableError(f"{target} is unreachable.")
        if answer.status != 200:
            raise ConnectionError(f"The proxy answered {answer.status} for {target}.")
        on_failure.pop_all()
    return tunnel


def connect_tls(host: str, port: int) -> ssl.SSLSocket:
    return ssl.create_default_context().wrap_socket(connect(host, port), server_hostname=host)


def authority(host: str, port: int) -> str:
    """HOST:PORT, checked, since it goes into a request line."""
    if not 1 <= port <= 65535:
        raise ValueError("The port must be between 1 and 65535.")
    try:
        if re.fullmatch(r"[0-9A-Fa-f:.]+", host) and ":" in host:
            return f"[{ipaddress.IPv6Address(host)}]:{port}"
        if re.fullmatch(r"[A-Za-z0-9_.-]+", name := host.encode("idna").decode()):
            return f"{name}:{port}"
    except ValueError:
        pass
    raise ValueError(f"{host!r} is not a host name or an IP address.")


def exact(number: int) -> int | str:
    """Many JSON readers round numbers as large as an IPv6 subnet, so those travel as text."""
    return number if number < 2**53 else str(number)


def milliseconds_since(started: float) -> int:
    return round((time.monotonic() - started) * 1000)


if __name__ == "__main__":
    server.run()
