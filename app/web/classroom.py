"""Finds the addresses at which a class can reach this computer, without sending anything."""

import socket
from ipaddress import IPv4Address

import psutil

# Adapters of containers, virtual machines and VPNs, which the class cannot reach.
_VIRTUAL = (
    *("br-", "bridge", "docker", "podman", "vbox", "veth", "virbr", "virtualbox", "vmnet"),
    *("vmware", "ppp", "tailscale", "tap", "tun", "utun", "wg", "zt"),
)


def local_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest first."""
    connected = {name for name, link in psutil.net_if_stats().items() if link.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in connected and entry.family == socket.AF_INET
    ]
    # VirtualBox's own network goes by the name of a plain Ethernet adapter on Windows.
    found.sort(key=lambda pair: (pair[0] or str(pair[1]) == "192.168.56.1", pair[1].is_link_local))
    return [str(address) for _, address in found if not address.is_loopback]
