"""Builds the guest's kernel modules: the kernel's own gpio-sim, which Debian leaves out, and guest/bench.c."""

import re
import shutil
from functools import partial
from pathlib import Path

from hardware.image.host import cached, run, stamp
from tests.tools.vm import debian
from tests.tools.vm.qemu_guest import GUEST_FILES

_WANTED = ("drivers/gpio/gpio-sim.c", "drivers/gpio/*.h", "drivers/gpio/dev-sync-probe.c", "kernel/irq/irq_sim.c")
BENCH = GUEST_FILES / "bench.c"


def build(folder: Path, workshop: Path) -> Path:
    """Returns a folder of .ko files."""
    sources = cached(folder / "gpio-sim", partial(_extract, workshop), stamp(workshop), *_WANTED)
    return cached(folder / "modules", partial(_compile, workshop, sources), stamp(sources), BENCH, Path(__file__))


def _extract(workshop: Path, folder: Path) -> None:
    archive = workshop / "usr/src/linux.tar.xz"
    run("tar", "--extract", "--file", archive, "--directory", folder, "--wildcards", "*/drivers/gpio", "*/kernel/irq")
    (tree,) = folder.iterdir()
    for pattern in _WANTED:
        for file in tree.glob(pattern):
            file.rename(folder / file.name)
    shutil.rmtree(tree)


def _as_a_module(irq_sim: str) -> str:
    """It is written to be built in, and calls a function that modules may not."""
    patched = re.sub(r"handle_simple_irq\(irq_to_desc\(irqnum\)\)", "generic_handle_irq(irqnum)", irq_sim)
    return f'{patched}\n#include <linux/module.h>\nMODULE_LICENSE("GPL");\n'


def _compile(workshop: Path, sources: Path, folder: Path) -> None:
    work = workshop / "build"
    shutil.rmtree(work, ignore_errors=True)
    shutil.copytree(sources, work)
    shutil.copy(BENCH, work)
    (work / "irq_sim.c").write_text(_as_a_module((work / "irq_sim.c").read_text()))
    (work / "Kbuild").write_text("".join(f"obj-m += {source.stem}.o\n" for source in work.glob("*.c")))
    headers = f"/usr/src/linux-headers-{debian.kernel(workshop)}"
    run("chroot", workshop, "make", "-C", headers, "M=/build", "CONFIG_DEBUG_INFO_BTF_MODULES=", "modules")
    for module in work.glob("*.ko"):
        run("chroot", workshop, "strip", "--strip-debug", f"/build/{module.name}")
        shutil.copy(module, folder)
