"""Hears Ctrl-C while the main thread is inside a library. Python runs its own handler only once that call returns."""

import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


@contextmanager
def on_interrupt(stop: Callable[[], None]) -> Iterator[None]:
    """Call `stop`, from another thread, on any signal that is about to raise KeyboardInterrupt."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    before = signal.set_wakeup_fd(writer.fileno())

    def watch() -> None:
        while number := reader.recv(1):
            if signal.getsignal(number[0]) is signal.default_int_handler:
                stop()
            if before >= 0:  # an event loop was listening too
                with suppress(OSError), socket.fromfd(before, reader.family, reader.type) as listener:
                    listener.send(number)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        signal.set_wakeup_fd(before)
        writer.close()
        watcher.join()
        reader.close()
