"""Drives a teacher and a learner through the whole web app in headless Chromium.

Usage: python tests/checks/journeys.py EVLS FOLDER   (screenshots are left in FOLDER)
"""

import json
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

PASSWORD = "three plain words"
STORY = Path(__file__).resolve().parents[2] / "examples" / "lighthouse.txt"


class Person:
    """One browser window. Any script error, or breach of the content policy, is kept."""

    def __init__(self, browser: Browser, folder: Path, width: int) -> None:
        self.page: Page = browser.new_page(viewport={"width": width, "height": 800})
        self.folder = folder
        self.faults: list[str] = []
        self.page.set_default_timeout(15_000)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: self.faults.extend({line.text} - {""}))

    def click(self, name: str) -> None:
        """Presses the first link or button with this name, and waits for the next page."""
        links, buttons = (self.page.get_by_role(r, name=name) for r in ("link", "button"))
        with self.page.expect_navigation():
            links.or_(buttons).first.click()

    def key(self, key: str) -> None:
        """Presses a key that leads to another page."""
        with self.page.expect_navigation():
            self.page.keyboard.press(key)

    def fill(self, **fields: str) -> None:
        """Fills fields by their names."""
        for name, value in fields.items():
            self.page.locator(f"main [name={name}]:visible").first.fill(value)

    def sees(self, text: str, picture: str = "") -> None:
        """Checks the page's text, and that the page fits the window."""
        expect(self.page.locator("main")).to_contain_text(text)
        box = self.page.locator("html").evaluate("(all) => [all.scrollWidth, innerWidth]")
        assert box[0] <= box[1], self.page.url
        if picture:
            self.page.screenshot(path=self.folder / f"{picture}.png")

    def download(self, name: str) -> Path:
        """Follows a link to a file."""
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=name).first.click()
        return Path(download.value.path())


def set_up(teacher: Person, link: str) -> str:
    """The first teacher prepares words and a test, and has the invitation to pass on."""
    teacher.page.goto(link)
    teacher.fill(name="Teacher", password=PASSWORD)
    teacher.click("Continue")
    teacher.sees("Invite your learners", "class-empty")
    invitation = teacher.page.locator("code").inner_text()
    teacher.click("Class words")
    teacher.fill(words="reluctant, Harbours")
    teacher.click("Recommend")
    teacher.click("reluctant")
    teacher.page.select_option("[name=level]", "C1")
    teacher.fill(gloss="not keen to act")
    teacher.click("Save")
    teacher.sees("not keen to act", "word")
    teacher.click("Set a test")
    teacher.fill(title="Week one", words="dwindle", count="3", source0="El faro es muy alto.")
    teacher.fill(reference0="The lighthouse is very tall.")
    teacher.sees("New test", "new-test")
    teacher.click("Preview")
    teacher.click("Publish")
    teacher.sees("Nobody has handed it in yet")
    return invitation


def study(learner: Person, invitation: str) -> None:
    """A learner joins, is placed, and studies for a day by keyboard alone."""
    learner.page.goto(invitation)
    learner.fill(name="Learner", password=PASSWORD)
    learner.key("Enter")
    learner.click("Take the placement test")
    learner.click("Begin")
    for number in range(20):
        learner.sees(f"{number + 1} of 20", "" if number else "question")
        learner.key(str(number % 5))
    learner.sees("words known", "placed")
    learner.click("Profile")
    learner.page.select_option("[name=level]", "B1")
    learner.fill(field="biology")
    learner.click("Save")
    learner.click("Today")
    learner.sees("Week one", "today")
    learner.click("Start studying")
    learner.sees("not keen to act", "new-word")
    solutions: set[str] = set()
    while "Done for today" not in learner.page.title():
        main = learner.page.locator("main")
        options = [text.split(maxsplit=1)[1] for text in main.locator(".option").all_inner_texts()]
        if main.locator(".problem").count():
            solutions.add(main.locator(".problem").inner_text().split("“")[-1][:-2])
        solutions.update(main.locator(".headword, .gloss").all_inner_texts())
        if main.locator("[name=typed]").count():
            hint = main.locator(".hint").inner_text()[::2]
            fitting = [word for word in solutions if (word[0], len(word)) == (hint[0], len(hint))]
            learner.fill(typed=fitting[0] if fitting else "x")
        known = [at for at, option in enumerate(options) if option in solutions]
        learner.key(str(known[0] + 1 if known else 1) if options else "Enter")


def admit(teacher: Person) -> None:
    """The learner joined after the test was published, and needs the teacher's leave."""
    teacher.page.reload()
    teacher.sees("Joined after it was published", "latecomer")
    teacher.click("Let them take it")


def read(learner: Person) -> None:
    """The learner reads, comments, takes the test and exports."""
    learner.click("Read something")
    learner.sees("None yet", "texts-empty")
    learner.page.set_input_files("[name=file]", STORY)
    learner.click("Read it")
    for button, style in [("Learn it", "learning"), ("I know it", "known")]:
        word = learner.page.locator("article a.new").first
        address = word.get_attribute("href")
        word.click()
        learner.sees("Words for you", "reading-phone")
        learner.page.get_by_role("button", name=button).click()
        expect(learner.page.locator(f'a.{style}[href="{address}"]').first).to_be_visible()
    learner.page.locator(f'a[href="{address}"]').first.click()
    learner.page.get_by_role("button", name="Undo").click()
    expect(learner.page.locator(f'a.new[href="{address}"]').first).to_be_visible()
    learner.click("Offer it to the class")
    learner.fill(text="The <b>enzyme</b> binds a toxin.")
    learner.click("Read it")
    learner.page.locator("article a", has_text="enzyme").click()
    learner.click("Look it up")
    learner.fill(comment="Like enzima.")
    learner.click("Add comment")
    learner.sees("Like enzima.")
    learner.click("Tests")
    learner.click("Week one")
    learner.page.locator("[name=option0]").first.check()
    learner.fill(typed4="The lighthouse is very high.")
    learner.sees("Translate into English", "test")
    learner.click("Hand it in")
    learner.sees("once your teacher closes the test")
    learner.click("Progress")
    learner.sees("Answers in the last two weeks", "progress-phone")
    learner.click("Profile")
    assert zipfile.ZipFile(learner.download("for Anki")).namelist()
    data = json.loads(learner.download("All your data").read_text())
    assert len(data["cards"]) == 11 and len(data["texts"]) == 2 and len(data["tests"]) == 5


def oversee(teacher: Person, learner: Person) -> None:
    """The teacher approves, marks, looks at the class, and resets a password."""
    teacher.click("Offered texts")
    teacher.click("Approve")
    teacher.click("lighthouse")
    teacher.sees("Words for you", "reading")
    teacher.click("Set a test")
    teacher.click("Week one")
    teacher.click("Learner")
    teacher.sees("not marked yet", "paper-waiting")
    teacher.page.get_by_label("Mark for question 1").fill("4")
    teacher.page.get_by_label("Mark for question 5").fill("9.5")
    teacher.key("Enter")
    teacher.sees("4 of 10 · marked by the teacher")
    teacher.sees("9.5 of 10 · marked by the teacher", "paper")
    teacher.click("All papers")
    teacher.click("Close it")
    learner.click("Tests")
    learner.click("Week one")
    learner.sees("The lighthouse is very tall.")
    teacher.click("Class")
    teacher.sees("Ranking", "class")
    assert ",Learner," in teacher.download("Download CSV").read_text()
    teacher.click("Learner")
    teacher.sees("Pace", "progress")
    teacher.click("Reset password")
    learner.click("Today")
    learner.sees("Sign in")
    learner.page.goto(teacher.page.locator("code").inner_text())
    learner.fill(password="a new password")
    learner.click("Continue")
    learner.click("Profile")
    learner.fill(password="a new password")
    learner.click("Delete my account")
    learner.sees("deleted")
    teacher.click("Back to the class")
    teacher.sees("Their marks went with it, for: Week one", "departure")


def main(evls: str, folder: Path) -> None:
    """Runs the server, and checks that it stops cleanly."""
    command = [evls, "serve", "--db", str(folder / "class.db"), "--listen", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            _, _, link = (server.stdout.readline().split()[-1] for _ in range(3))
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                teacher, learner = Person(browser, folder, 1100), Person(browser, folder, 375)
                study(learner, set_up(teacher, link))
                admit(teacher)
                read(learner)
                oversee(teacher, learner)
                assert not teacher.faults + learner.faults, teacher.faults + learner.faults
        finally:
            server.send_signal(signal.SIGTERM)
    assert server.returncode == 0 and not (folder / "class.db-wal").exists()
    print("Both journeys passed")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
