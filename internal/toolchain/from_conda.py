"""Installs a conda-forge package on a machine that has no conda client.

Usage: from_conda.py SPEC PREFIX CACHE
"""

import asyncio
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def create(spec: str, prefix: Path, cache: Path) -> None:
    packages = await solve(
        ["conda-forge"],
        [spec],
        gateway=Gateway(cache_dir=cache),
        virtual_packages=VirtualPackage.detect(),
        channel_relations="disabled",  # no other channel
    )
    await install(packages, prefix, cache_dir=cache, show_progress=False)


if __name__ == "__main__":
    asyncio.run(create(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
