"""The `slide2048` command, which is also `python -m slide2048`."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the program, and gives its exit status."""
    # Python's own handler only takes a note, which nothing would read until the program had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_program(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
