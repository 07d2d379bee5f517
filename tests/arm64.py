"""A pytest plugin that also turns every kernel that the tests compile into ARM64 machine code.

`make test-vectors` uses it. It needs NUMBA_CPU_NAME=generic, so that the kernels are in their
portable form, and an empty NUMBA_CACHE_DIR, because stored kernels have no LLVM code.
"""

import re
from unittest.mock import patch

import llvmlite.binding as llvm
import pytest

from leaper.jit.compiler.pipeline import ObjectLibrary

TRIPLE = "aarch64-unknown-linux-gnu"


def for_arm64(code):
    """The assembly language for a kernel's LLVM code."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    assert "@llvm.x86." not in code
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(features="+neon", opt=1)
    module = llvm.parse_assembly(code)
    module.triple, module.data_layout = TRIPLE, str(machine.target_data)
    return machine.emit_assembly(module)


@pytest.fixture(scope="session", autouse=True)
def every_kernel_compiles_for_arm64():
    codes = []
    object_file = ObjectLibrary.object_file

    def noting(library):
        made = object_file(library)
        codes.append(library.get_llvm_str())
        return made

    with patch.object(ObjectLibrary, "object_file", noting):
        yield
    with_vectors = [code for code in codes if re.search(r"<16 x i(32|64)>", code)]
    assert with_vectors
    for code in codes:
        uses_neon = re.search(r"\bv\d+\.(16b|4s|2d)\b", for_arm64(code))
        assert uses_neon or code not in with_vectors
