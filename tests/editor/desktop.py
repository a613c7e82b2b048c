"""A private X display, and editors on it that are worked by keyboard and mouse alone."""

import contextlib
import os
import shutil
import signal
import struct
import subprocess
import sys
import time
from pathlib import Path

EDITOR = Path(os.environ["BUILD"]) / "algsim-editor"
PATIENCE = 120  # seconds; only a failure waits this long


def skip_unless_possible():
    for program in EDITOR, "Xvfb", "xdotool":
        if not shutil.which(program):
            print(f"skipped: {program} is missing")
            sys.exit(77)


def until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (answer := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return answer


class Desktop:
    """There is no window manager, so every window opens at the origin and is focused by hand."""

    def __init__(self, folder, size="1300x800"):
        self.frame = Path(folder) / "Xvfb_screen0"
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", size + "x24", "-fbdir", folder,
             "-nolisten", "tcp", "-noreset", "-nocursor"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        number = self.server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        self.environment = {"DISPLAY": ":" + number, "PATH": os.environ["PATH"],
                            "LC_ALL": "C.UTF-8"}

    def close(self):
        self.server.terminate()
        self.server.communicate()

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.environment,
                              capture_output=True, text=True, timeout=PATIENCE).stdout.strip()

    def find_colour(self, colour, run=8):
        """The first place, from the top, with so many pixels of that colour in a row; or None."""
        dump = self.frame.read_bytes()
        header = struct.unpack(">25I", dump[:100])
        start, line_size = header[0] + 12 * header[19], header[12]
        pixels = bytearray(dump[start:])
        del pixels[3::4]
        at = pixels.find(bytes.fromhex(colour)[::-1] * run)
        return None if at < 0 else divmod(at // 3, line_size // 4)[::-1]


class Editor:
    def __init__(self, desktop, home, *arguments, **variables):
        self.desktop, self.xdotool = desktop, desktop.xdotool
        self.log = home / f"log-{time.monotonic_ns()}"
        environment = desktop.environment | {
            "HOME": str(home), "XDG_RUNTIME_DIR": str(home), "GDK_BACKEND": "x11",
            "GSK_RENDERER": "cairo", "GDK_DEBUG": "gl-disable", "GTK_A11Y": "none",
            "GSETTINGS_BACKEND": "memory", "GIO_USE_VFS": "local",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:", "ASAN_OPTIONS": "detect_leaks=0"} | variables
        with self.log.open("w") as log:
            self.process = subprocess.Popen([EDITOR, *arguments], env=environment, cwd=home,
                                            stdout=log, stderr=log)
        self.window = None

    def windows(self):
        assert not self.process.poll(), "the editor died:\n" + self.log.read_text()
        return self.xdotool("search", "--onlyvisible", "--pid", self.process.pid).split()

    def title(self, window=None):
        return self.xdotool("getwindowname", window or self.window)

    def await_window(self, title):
        """Makes it the one that gets the keys."""
        self.window = until(lambda: [w for w in self.windows() if title in self.title(w)], title)[0]
        self.focus(self.window)

    def focus(self, window):
        self.xdotool("windowraise", window, "windowfocus", "--sync", window)

    def keys(self, *keys):
        self.xdotool("key", "--delay", 5, *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 5, "--", text)

    def click(self, place):
        self.xdotool("mousemove", *place, "click", 1)

    def await_colour(self, colour, run=8):
        return until(lambda: self.desktop.find_colour(colour, run), f"the colour {colour}")

    def await_no_colour(self, colour):
        until(lambda: not self.desktop.find_colour(colour), f"the colour {colour} to go")

    def press_until(self, window, key, condition, what):
        """For keys that are dropped until the editor is ready for them, which nothing shows."""
        def press():
            self.xdotool("windowfocus", window, "key", key)
            return any(condition() or time.sleep(0.1) for _ in range(20))
        until(lambda: condition() or press(), what)

    def popups(self):
        return [window for window in self.windows() if self.title(window) == EDITOR.name]

    def dialogs(self):
        return [window for window in self.windows()
                if (title := self.title(window)) != EDITOR.name and " — algSim" not in title]

    def answer(self, key, path=None):
        """Waits for a dialog, types the path if there is one, and closes it with the key."""
        dialog = until(self.dialogs, "a dialog")[0]
        self.focus(dialog)
        if path:
            self.keys("ctrl+a")
            self.type(str(path))
        self.press_until(dialog, key, lambda: self.process.poll() is not None or
                         dialog not in self.windows(), "the dialog to close")
        self.xdotool("windowfocus", self.window)

    def simulations(self):
        """The folders in /proc of its children that simulate."""
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):  # it has just ended
                parent = int((process / "stat").read_text().rpartition(")")[2].split()[1])
                if parent == self.process.pid and (process / "comm").read_text() == "programa\n" \
                        and b"ALGSIM_LIST_PARAMETERS=\0" in (process / "environ").read_bytes():
                    found.append(process)
        return found

    def end(self, how=signal.SIGKILL):
        self.process.send_signal(how)
        self.process.wait(PATIENCE)

    def complaints(self):
        return [line for line in self.log.read_text().splitlines()
                if any(word in line for word in
                       ("CRITICAL", "Sanitizer", "runtime error", "GtkSourceView-WARNING"))]
