"""Stands in for a person's terminal: runs a command on a pseudo-terminal, times one thing and prints the milliseconds.

usage: person.py paint|echo|flood COMMAND...

It is Python because Node cannot open a pseudo-terminal. The job that the command shows must have printed READY.
"""

import fcntl
import os
import select
import signal
import statistics
import struct
import subprocess
import sys
import termios
import time

KEYS = 200
KEY_GAP_SECONDS = 0.005


def await_text(text):
    seen = b""
    while text not in seen:
        if not select.select([terminal], [], [], 60)[0]:
            sys.exit(f"waited a minute for {text}")
        seen = seen[-len(text) :] + os.read(terminal, 1 << 20)


def await_silence(seconds):
    while select.select([terminal], [], [], seconds)[0]:
        os.read(terminal, 1 << 20)


def answer_time(keys, text):
    began = time.perf_counter()
    os.write(terminal, keys)
    await_text(text)
    return time.perf_counter() - began


def echo_time():
    await_silence(KEY_GAP_SECONDS)
    # No escape sequence holds this character.
    return answer_time(b"_", b"_")


mode, *command = sys.argv[1:]
terminal, far_end = os.openpty()
fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
started = time.perf_counter()
viewer = subprocess.Popen(["setsid", "--ctty", *command], stdin=far_end, stdout=far_end, stderr=far_end)
try:
    await_text(b"READY")
    seconds = time.perf_counter() - started
    if mode != "paint":
        await_silence(0.3)
    if mode == "echo":
        seconds = statistics.median(echo_time() for _ in range(KEYS))
    if mode == "flood":
        seconds = answer_time(b"\r", b"FINISHED")
    print(seconds * 1000)
finally:
    viewer.send_signal(signal.SIGTERM)
    os.close(terminal)
    viewer.wait()
