"""The command line."""

import signal
import sys

from mopsus import _native


def main() -> int:
    # Python's handler only takes a note for later, so Ctrl-C would not end the command.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["mopsus", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
