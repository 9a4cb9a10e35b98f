"""Checks what evls writes with the programs that read it: Chromium, Anki and epubcheck.

Usage: python tests/checks/outputs.py EVLS BOOK.epub FOLDER   (screenshots are left in FOLDER)
"""

import subprocess
import sys
from pathlib import Path

from anki.collection import Collection, ImportAnkiPackageRequest
from playwright.sync_api import expect, sync_playwright

SAMPLE = Path(__file__).resolve().parents[2] / "examples" / "lighthouse.txt"


def check_page(evls: str, folder: Path) -> None:
    """Works the page by mouse, keyboard and touch, and checks that a text cannot run a script."""
    text = folder / "The Keeper of Skerrow Light.txt"
    prose = SAMPLE.read_text(encoding="utf-8").split("\n\n", 1)[1]
    text.write_text(prose, encoding="utf-8")
    report, hostile = folder / "report.html", folder / "hostile.html"
    grade = [evls, "grade", "--format", "html"]
    report.write_bytes(subprocess.check_output([*grade, str(text), "--above", "B1"]))
    script = b"<script>document.title = 'ran'</script>"
    hostile.write_bytes(subprocess.check_output([*grade, "-"], input=script))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path="/usr/bin/chromium")
        page = browser.new_page(viewport={"width": 820, "height": 860})
        page.goto(hostile.as_uri())
        expect(page).to_have_title("Text")
        page.goto(report.as_uri())
        page.locator("mark", has_text="dwindle").hover()
        expect(page.locator("#tip")).to_contain_text("dwindle verb")
        page.screenshot(path=folder / "report.png")
        page.locator("nav a").focus()
        page.keyboard.press("Tab")
        expect(page.locator("#tip")).to_contain_text(
            page.locator("mark:focus").inner_text().lower()
        )
        page.select_option("#reader", "C2")
        expect(page.locator("tbody tr:visible, mark[tabindex]")).to_have_count(0)
        phone = browser.new_page(viewport={"width": 360, "height": 700}, has_touch=True)
        phone.goto(report.as_uri())
        phone.locator("mark", has_text="grumbled").tap()
        expect(phone.locator("#tip")).to_contain_text("grumble verb")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        phone.emulate_media(media="print")
        phone.add_style_tag(content="html { filter: grayscale(1) }")
        phone.screenshot(path=folder / "print.png", full_page=True)


def check_deck(evls: str, book: str, folder: Path) -> None:
    """Makes and imports the deck twice."""
    collection, counts = Collection(str(folder / "learner.anki2")), []
    for package in (folder / "first.apkg", folder / "second.apkg"):
        subprocess.run([evls, "deck", book, "--out", package], check=True)
        collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(package)))
        counts.append((collection.note_count(), collection.card_count()))
    assert counts[0] == counts[1] and counts[0][0] == counts[0][1] > 0, counts
    assert "<b>" in collection.get_card(collection.find_cards("")[0]).question()
    print(f"Anki holds {counts[1][0]} notes after one import, and after two")


def epub_faults(book: str | Path) -> int:
    """The errors and warnings that epubcheck finds."""
    command = ["java", "-jar", "/usr/share/java/epubcheck.jar", str(book)]
    lines = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "EPUBCheck completed" in lines.stdout, lines.stderr
    return sum(line.startswith(("FATAL", "ERROR", "WARNING")) for line in lines.stderr.splitlines())


def main() -> None:
    """Runs every check."""
    evls, book, folder = sys.argv[1], sys.argv[2], Path(sys.argv[3]).resolve()
    check_page(evls, folder)
    check_deck(evls, book, folder)
    subprocess.run([evls, "gloss", book, "--out", folder / "glossed.epub"], check=True)
    before, after = epub_faults(book), epub_faults(folder / "glossed.epub")
    print(f"epubcheck finds {before} faults in the book, and {after} once it is glossed")
    assert after <= before


if __name__ == "__main__":
    main()
