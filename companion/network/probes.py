"""What phones and laptops fetch to learn whether a network has the internet, and what they hope to get.

The installer reads HOSTS with the system's Python, so this imports no library.
"""

import re

HOSTS = (
    "connectivitycheck.gstatic.com",
    "connectivitycheck.android.com",
    "connectivitycheck.grapheneos.network",
    "connectivitycheck.platform.hicloud.com",
    "connectivitycheck.cbg-app.huawei.com",
    "connectivity.samsung.com.cn",
    "connect.rom.miui.com",
    "wifi.vivo.com.cn",
    "captive.apple.com",
    "www.msftconnecttest.com",
    "www.msftncsi.com",
    "detectportal.firefox.com",
)
"""They serve nothing but probes, so the hotspot can claim them, and still pass a cable's internet on."""
_BUSY_HOSTS = re.compile(r"(www|clients\d)\.google\.com|play\.googleapis\.com|www\.(gstatic|apple)\.com")

_APPLE = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>\n"
_HOPED_FOR = {
    "/generate_204": "",
    "/generate204": "",
    "/gen_204": "",
    "/hotspot-detect.html": _APPLE,
    "/library/test/success.html": _APPLE,
    "/connecttest.txt": "Microsoft Connect Test",
    "/ncsi.txt": "Microsoft NCSI",
    "/success.txt": "success\n",
    "/canonical.html": '<meta http-equiv="refresh" content="0;url=https://support.mozilla.org/kb/captive-portal"/>',
}


def is_probe(host: str, path: str) -> bool:
    return host in HOSTS or bool(_BUSY_HOSTS.fullmatch(host) and path in _HOPED_FOR)


def hoped_for(host: str, path: str) -> str | None:
    """The body that means "online", where an empty one is a 204. None if a person is asking, not a probe."""
    return _APPLE if host == "captive.apple.com" else _HOPED_FOR.get(path)
