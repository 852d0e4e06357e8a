"""Handing freed memory back to the system."""

import ctypes
import platform
import sys

import pyarrow as pa


def hand_back() -> None:
    """Allocators keep what was freed, a gigabyte for a country, and later arrays cannot use it."""
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
