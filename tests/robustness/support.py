"""The scratch folder and programs of tests/study, and the ways of making their life hard."""
import os
import resource
import sys
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
sys.path.append(str(SOURCE / "tests" / "study"))
from studies import ENVIRONMENT, FOLDER, QUEUE, REPORT, Program, select

ALGSIMC = os.path.abspath(os.environ["ALGSIMC"])
SANITIZED = b"san.so" in Path(ALGSIMC).read_bytes()
unsanitized = unittest.skipIf(SANITIZED, "sanitizers reserve terabytes of address space")


def capped(**limits):
    """Options for a child process with these resource limits, such as AS or STACK."""
    def apply():
        for name, most in limits.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))

    return {"preexec_fn": apply}
