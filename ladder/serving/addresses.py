"""Where the server listens, and what address its links carry."""

import os
import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

from ladder.environment import site_url

EVERY_INTERFACE = ("0.0.0.0", "::")
# Linux and macOS name an adapter by its kind, and Windows by its maker's description.
_VIRTUAL = re.compile(
    "^(br-|bridge|cni|docker|feth|flannel|incus|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr"
    "|vme?net|vnic|wg|zt)|hamachi|hyper-v|loopback|tailscale|tunnel|virtual|vpn|zerotier"
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11")


class AddressError(Exception):
    pass


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    url: str
    # What browsers may call this machine.
    names: list[str]


def choose(host: str | None, port: int, *, lan: bool) -> Address:
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    names = [f"[{host}]" if ":" in host else host]
    if host in EVERY_INTERFACE:
        names = network_addresses(ifaddr.get_adapters())
    if lan and not names:
        raise AddressError("This computer is on no network. Join the venue's Wi-Fi and try again.")
    own_url = f"http://{names[0] if names else '127.0.0.1'}:{port}"
    url = own_url if lan else site_url() or own_url
    return Address(_free_ip(host, port), port, url, names)


def network_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the venue's Wi-Fi first."""
    found = []
    for adapter in adapters:
        name = adapter.nice_name.lower()
        for ip in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not ip.is_loopback and not ip.is_link_local:
                # A machine is .1 on a network of its own making, and seldom on one that it joins.
                doubts = (_VIRTUAL.search(name), not _WIRELESS.search(name), ip.packed[-1] == 1)
                found.append((*map(bool, doubts), not ip.is_private, ip))
    return [str(ranked[-1]) for ranked in sorted(found)]


def _free_ip(host: str, port: int) -> str:
    """granian would share a port with another copy of itself, and each get half the requests."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.socket(family) as probe:
            if os.name == "posix":
                # A port that a stopped server has only just let go of is free.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
            return str(probe.getsockname()[0])
    except OSError as error:
        raise AddressError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. "
            "Choose another with --port or --host."
        ) from error
