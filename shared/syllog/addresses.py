"""Host names and IP addresses."""

from functools import lru_cache
from ipaddress import ip_address


def host_of(authority: str) -> str:
    """`Robot.local:8000` gives `robot.local`, and `[::1]:8000` gives `::1`."""
    if authority.startswith("["):
        return authority[1:].partition("]")[0].lower()
    return (authority if authority.count(":") > 1 else authority.partition(":")[0]).lower().removesuffix(".")


def is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


@lru_cache(64)
def is_loopback(host: str) -> bool:
    return ip_address(host).is_loopback if is_address(host) else host.rpartition(".")[2] == "localhost"
