"""Find the Chromium that the browser tests drive. Run as a script, it installs one if it must."""

import os
import shutil
import subprocess
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
MISSING = (
    "There is no Chromium for the browser tests. Put `chromium` on PATH (on Debian: "
    "`apt-get install chromium`), or run `playwright install chromium`."
)
# Left to itself, Chromium calls home as it starts.
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def is_required():
    return os.environ.get("CI", "").lower() in ("true", "1")


def find(playwright):
    """The one on PATH, or else Playwright's own, or else None."""
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, NAMES)), own if os.path.isfile(own) else None)


def launch(playwright, path):
    # Playwright leaves the sandbox off unless asked, and Chromium has none for root.
    return playwright.chromium.launch(executable_path=path, args=QUIET)


def install():
    print("No Chromium was found, so Playwright's is being installed.", flush=True)
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)


def main():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if not find(playwright):
            install()
        path = find(playwright)
    if path:
        print(f"The browser tests use {path}.")
        return 0
    print(MISSING, "With CI=true that is a failure." if is_required() else "They will be skipped.")
    return int(is_required())


if __name__ == "__main__":
    sys.exit(main())
