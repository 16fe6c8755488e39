"""Starts the command line."""

import gc
import os
import signal
import sys

from sqlmine.model.errors import Interrupted


def _leave(*_: object) -> None:
    print("Interrupted.", file=sys.stderr, flush=True)
    os._exit(Interrupted.exit_status)


def main() -> None:
    """While the libraries load there is nothing to tidy up, and a KeyboardInterrupt there would be a traceback."""
    signals = (signal.SIGINT, signal.SIGTERM)
    for each in signals:
        signal.signal(each, _leave)
    gc.disable()  # the libraries last until the end, so no search for garbage need ever go through them
    from sqlmine import cli

    gc.freeze()
    gc.enable()
    for each in signals:
        signal.signal(each, signal.default_int_handler)
    cli.main()


if __name__ == "__main__":
    main()
