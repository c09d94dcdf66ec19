"""Takes the connections out of netplan's hands, so that they survive a pulled plug.

On Trixie, NetworkManager rewrites /etc/netplan at every start, and a power cut then leaves the files empty.
Its own profiles it only reads. Uninstalling leaves these, since the Pi's network depends on them.
"""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from systemd.machine import Machine, ask, read

_GENERATED = "run/NetworkManager/system-connections/netplan-*.nmconnection"
_PROFILES = "etc/NetworkManager/system-connections"


def keep_connections(machine: Machine, seed: Path | None = None, root: Path = Path("/")) -> None:
    """`seed` is Imager's file, for a first start at which the power was cut even before this."""
    if any(root.glob("run/systemd/network/*netplan*.network")):  # not all of it is NetworkManager's
        return
    sources = {path: read(path) or "" for path in sorted(root.glob("etc/netplan/*.yaml"))}
    profiles = _generated(root) if sources else {}  # with no sources, they are left over from before the move
    kept = [read(path) or "" for path in (root / _PROFILES).glob("*")]
    lost = seed and "type=wifi" not in "".join([*profiles.values(), *kept])
    if seed and lost:
        profiles |= _generate_from(seed)
    if not profiles or not all(profiles.values()):
        return
    for name, profile in profiles.items():
        machine.write(root / _PROFILES / name.replace("netplan-", "kept-", 1), profile, mode=0o600)
    wishes = "".join([*sources.values(), (read(seed) or "") if seed else ""])
    if country := re.search(r"""(?m)^ +regulatory-domain: *["']?([A-Z]{2})\b""", wishes):
        setting = f"options cfg80211 ieee80211_regdom={country[1]}\n"
        machine.write(root / "etc/modprobe.d/wifi-country.conf", setting)
    if (root / "etc/cloud").exists():
        machine.write(root / "etc/cloud/cloud.cfg.d/99-keep-network.cfg", "network: {config: disabled}\n")
    for path in sources:
        machine.run("mv", path, f"{path}.off")
    if lost:
        ask("nmcli", "connection", "reload")


def _generated(root: Path) -> dict[str, str]:
    return {path.name: read(path) or "" for path in root.glob(_GENERATED)}


def _generate_from(seed: Path) -> dict[str, str]:
    if not seed.exists():
        return {}
    with TemporaryDirectory() as root:
        (folder := Path(root, "etc/netplan")).mkdir(parents=True)
        (folder / "0.yaml").write_text("network: {version: 2, renderer: NetworkManager}\n")
        shutil.copyfile(seed, folder / "1.yaml")
        ask("netplan", "generate", "--root-dir", root)
        return _generated(Path(root))
