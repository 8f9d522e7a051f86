import ifaddr
import pytest

from ladder.serving import addresses
from tests.support.programs import free_port


@pytest.fixture
def adapters(monkeypatch):
    def pretend(**ips):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ips.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return pretend


def test_lan_prefers_the_wi_fi_and_overrides_the_site_url(adapters, monkeypatch):
    monkeypatch.setenv("SITE_URL", "http://ladder.example.org")
    adapters(lo="127.0.0.1", docker0="172.17.0.1", eth0="10.0.0.5", wlan0="192.168.1.23")
    port = free_port()
    address = addresses.choose(None, port, lan=True)
    assert (address.host, address.url) == ("0.0.0.0", f"http://192.168.1.23:{port}")
    assert address.names == ["192.168.1.23", "10.0.0.5", "172.17.0.1"]
    assert addresses.choose(None, port, lan=False).url == "http://ladder.example.org"


def test_lan_with_no_network_says_so(adapters):
    adapters(lo="127.0.0.1", eth0="169.254.3.4")
    with pytest.raises(addresses.AddressError, match="on no network"):
        addresses.choose(None, free_port(), lan=True)


@pytest.mark.parametrize(
    ("real", "virtual"),
    [
        ("en0", "bridge100"),
        ("enp3s0", "zt5u4y"),
        ("Realtek PCIe GbE Family Controller", "Hyper-V Virtual Ethernet Adapter"),
        ("Intel(R) Wi-Fi 6 AX201", "Microsoft Wi-Fi Direct Virtual Adapter"),
    ],
)
def test_a_virtual_adapter_comes_last(adapters, real, virtual):
    adapters(**{virtual: "10.0.0.2", real: "192.168.1.23"})
    assert addresses.choose(None, free_port(), lan=True).names == ["192.168.1.23", "10.0.0.2"]
