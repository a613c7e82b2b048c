"""The scratch folder and programs of tests/study, and the ways of making their life hard."""
import resource
import sys
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
sys.path += [str(TESTS), str(TESTS / "study")]
from product import ALGSIMC, SANITIZED, SOURCE
from studies import ENVIRONMENT, FOLDER, QUEUE, REPORT, Program, select

unsanitized = unittest.skipIf(SANITIZED, "sanitizers reserve terabytes of address space")


def capped(**limits):
    """Options for a child process with these resource limits, such as AS or STACK."""
    def apply():
        for name, most in limits.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))

    return {"preexec_fn": apply}
