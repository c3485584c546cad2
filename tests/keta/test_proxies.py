import pytest
from django.core.exceptions import ImproperlyConfigured

from keta.proxies import behind_proxies


@pytest.mark.parametrize(
    ("proxies", "peer", "believed"),
    [
        (["127.0.0.1"], "127.0.0.1", True),
        (["localhost"], "127.0.0.1", True),
        (["localhost"], "192.0.2.7", False),
        (["::1", "192.0.2.0/24"], "192.0.2.7", True),
        (["192.0.2.0/30"], "192.0.2.7", False),
        (["2001:db8::/32"], "2001:db8::7", True),
        (["*"], "192.0.2.7", True),
        ([], "127.0.0.1", False),
    ],
)
def test_only_a_proxy_is_believed(proxies, peer, believed):
    forwarded = {"HTTP_X_FORWARDED_PROTO": "https", "HTTP_X_FORWARDED_FOR": "198.51.100.1"}
    request = {"REMOTE_ADDR": peer, "wsgi.url_scheme": "http", "SERVER_PORT": "80"} | forwarded
    seen = behind_proxies(lambda environ, _: environ, proxies)(request, None)
    assert (seen["wsgi.url_scheme"], seen["REMOTE_ADDR"]) == (
        ("https", "198.51.100.1") if believed else ("http", peer)
    )


@pytest.mark.parametrize("proxy", ["192.0.2.0/33", "192.0.2.*", "proxy:80", "192.0.2.256"])
def test_a_wrong_proxy_is_named(proxy):
    with pytest.raises(ImproperlyConfigured, match="KETA_PROXY"):
        behind_proxies(None, [proxy])
