"""Remakes the README's picture and the tracked sample digest from the demo."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tickerbrief.scanner.demo import run_demo

ROOT = Path(__file__).parent.parent

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        digest = run_demo(Path(home)).page
        (ROOT / "reports/sample").mkdir(parents=True, exist_ok=True)
        shutil.copy(digest.with_suffix(".md"), ROOT / "reports/sample/digest.md")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium") or shutil.which("google-chrome"))
        page = browser.new_page(viewport={"width": 820, "height": 600}, device_scale_factor=1.5)
        page.goto(digest.as_uri())
        last = page.locator(".card").nth(1).bounding_box()
        clip = {"x": 0, "y": 0, "width": 820, "height": last["y"] + last["height"] + 10}
        page.screenshot(path=ROOT / "docs/digest.png", full_page=True, clip=clip)
