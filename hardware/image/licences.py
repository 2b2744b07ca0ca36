"""The list of everything on the image, with its licence."""

import re
from collections.abc import Iterator
from email.parser import HeaderParser
from importlib.metadata import PackageMetadata, distributions
from pathlib import Path

_HEADING = """\
The software on this card

Each line has a package, its version and its licences. The full texts are on the card's second partition: Debian's in
/usr/share/doc/PACKAGE/copyright, and the Python libraries' in /opt/victory-lane/factory. Debian keeps the source of
each of its packages, by version, at https://snapshot.debian.org/, and the Python libraries' is at https://pypi.org/.
"""
_VOICE = (
    "English speech clips: made with Piper's voice en_US-ljspeech-medium, whose recordings are in the public domain"
)


def list_packages(root: Path, unpacked: list[Path], libraries: Path, version: str) -> str:
    """`unpacked` are the Debian packages that dpkg does not know of."""
    controls = (root / "var/lib/dpkg/status").read_text().strip().split("\n\n")
    controls += [(package / "DEBIAN/control").read_text() for package in unpacked]
    parts = {
        "Victory Lane": [f"victory-lane {version}: MIT", _VOICE],
        "Python libraries": sorted(_describe_libraries(libraries), key=str.lower),
        "Debian": sorted(_describe_debian(root, control) for control in controls),
    }
    return _HEADING + "".join(f"\n{title}\n\n" + "".join(f"{line}\n" for line in part) for title, part in parts.items())


def _describe_debian(root: Path, control: str) -> str:
    fields = HeaderParser().parsestr(control)
    text = (root / "usr/share/doc" / fields["Package"] / "copyright").read_text(errors="replace")
    named = re.findall(r"(?m)^License: *(\S.*?) *$", text) or re.findall(r"common-licenses/([\w.-]*\w)", text)
    licences = "; ".join(dict.fromkeys(named)) or "terms of its own, in its copyright file"
    return f"{fields['Package']} {fields['Version']}: {licences}"


def _describe_libraries(folder: Path) -> Iterator[str]:
    for library in distributions(path=[str(folder)]):
        yield f"{library.name} {library.version}: {_licence_of(library.metadata)}"


def _licence_of(metadata: PackageMetadata) -> str:
    classifiers = [each.split(" :: ")[-1] for each in metadata.get_all("Classifier", []) if each.startswith("License")]
    named = metadata.get_all("License-Expression") or classifiers or metadata.get_all("License", [])
    return "; ".join(each.splitlines()[0] for each in named) or "see its licence file"
