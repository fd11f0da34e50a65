"""Signed updates for Debian's RAUC and SWUpdate."""

import hashlib
import random
import re
import shlex
from pathlib import Path

from support import debian

IMAGE = random.Random(1).randbytes(1 << 20)


def swupdate() -> tuple[Path, Path]:
    """Return the folders of its programs and of the libraries that the host lacks. To install it would start it."""

    def unpack(scratch: Path) -> Path:
        plan = debian.run("apt-get", "install", "--simulate", "--no-install-recommends", "swupdate")
        missing = re.findall(r"^Inst (lib\S+)", plan, re.MULTILINE)
        return debian.unpack_into(scratch, *{"swupdate", *debian.dependencies("swupdate", "libswupdate"), *missing})

    root = debian.cached("swupdate-with-libraries", unpack)
    return root / "usr/bin", next(root.rglob("libswupdate.so*")).parent


def shell(line: str, folder: Path) -> None:
    debian.run("sh", "-ec", line, cwd=folder)


def make_key(folder: Path) -> None:
    """Write key.pem and cert.pem."""
    key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem"
    usage = "-addext keyUsage=digitalSignature -addext extendedKeyUsage=emailProtection"
    shell(f"openssl req -x509 {key} -out cert.pem -subj /CN=test {usage}", folder)


def make_rauc_bundle(folder: Path, name: str, compatible: str) -> Path:
    source = folder / f"{name}.source"
    source.mkdir()
    (source / "root.img").write_bytes(IMAGE)
    (source / "manifest.raucm").write_text(f"[update]\ncompatible={compatible}\n[image.rootfs]\nfilename=root.img\n")
    shell(f"rauc bundle --cert cert.pem --key key.pem {source.name} {name}", folder)
    return folder / name


def make_swupdate_image(folder: Path, name: str, devices: dict[str, str], script: str) -> None:
    """The image has a copy of IMAGE for each name in `devices`, and runs `script` before and after installing them."""
    files = dict.fromkeys(devices, IMAGE) | {"script": f"#!/bin/sh\n{script}\n".encode()}
    for file, contents in files.items():
        (folder / file).write_bytes(contents)

    def entry(file: str, keys: str) -> str:
        return f'{{filename="{file}"; sha256="{hashlib.sha256(files[file]).hexdigest()}"; {keys}}}'

    images = ",".join(entry(file, f'type="raw"; device="{device}";') for file, device in devices.items())
    scripts = entry("script", 'type="shellscript";')
    description = f'software={{version="1"; hardware-compatibility=["1"]; images:({images}); scripts:({scripts});}}'
    (folder / "sw-description").write_text(description)
    signing = "-signer cert.pem -inkey key.pem -outform DER -nosmimecap -binary"
    shell(f"openssl cms -sign -in sw-description -out sw-description.sig {signing}", folder)
    shell(f"printf '%s\\n' sw-description sw-description.sig {shlex.join(files)} | cpio -o -H crc >{name}", folder)


def recorded_progress(script: str) -> list[float]:
    """Return each `progress` in a recording."""
    return [float(text) for text in re.findall(r'progress="?([\d.]+)', script)]
