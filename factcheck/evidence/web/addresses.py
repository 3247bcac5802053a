"""Which addresses a user's link may lead to: those of the public internet, and none of the newsroom's own."""

import socket
import threading
from concurrent.futures import Future
from ipaddress import IPv6Address, ip_address, ip_network

from factcheck.accounts.errors import Refusal
from factcheck.evidence.web.transfer import Deadline

ASSIGNED_IPV6 = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# Some versions of Python call these global.
NOT_PUBLIC = tuple(
    map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2001::/23", "2002::/16", "3fff::/20"))
)


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in NAT64:
            return is_public(str(ip_address(address.packed[-4:])))
        if address not in ASSIGNED_IPV6:
            return False
    return address.is_global and not address.is_multicast and not any(address in network for network in NOT_PUBLIC)


def public_addresses(host: str, port: int, deadline: Deadline) -> list[str]:
    """Connect to one of these, and not to the name: a second look-up could give another answer."""
    answer: Future[list[str]] = Future()

    def look_up() -> None:  # in a thread, because getaddrinfo takes no timeout
        try:
            answer.set_result([str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)])
        except (OSError, ValueError):
            answer.set_result([])

    threading.Thread(target=look_up, daemon=True).start()
    addresses = answer.result(deadline.left())
    if not addresses or not all(map(is_public, addresses)):
        # One message for both, so that links cannot be used to find out which private names exist.
        raise Refusal("The link does not lead to a public address. Check its spelling, or upload the document.")
    return addresses
