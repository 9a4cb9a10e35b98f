// Every page works without this. It adds keys, confirmations, and the reader's pop-up.
"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];

all("header nav a").find((link) => link.pathname === location.pathname)?.setAttribute("aria-current", "page");

document.querySelector("[data-back]")?.addEventListener("click", (event) => {
  if (history.length > 1) {
    event.preventDefault();
    history.back();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, textarea") || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  all("[data-key]").find((button) => button.dataset.key === event.key)?.click();
});

// A page may have several forms, and sending one would drop what was typed into the others.
const isChanged = (field) => {
  if (field.matches("select")) return field.selectedIndex !== Math.max([...field.options].findIndex((option) => option.defaultSelected), 0);
  if (field.matches("[type=radio], [type=checkbox]")) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
};
let isSending = false;
const hasUnsaved = (form) => [...form.querySelectorAll("input:not([type=password], [hidden]), textarea, select")].some(isChanged);

document.addEventListener("submit", (event) => {
  const others = all("form[method=post]").filter((form) => form !== event.target);
  const warning = others.some(hasUnsaved) ? "What you typed elsewhere on this page is not saved, and will be lost. Go on?" : "";
  const question = [event.target.dataset.confirm, warning].filter(Boolean).join("\n\n");
  if (question && !confirm(question)) event.preventDefault();
  else isSending = true;
});

// So would following a link, or loading the page again. A name at the door is not worth a question.
addEventListener("beforeunload", (event) => {
  const isAtDoor = document.querySelector("[name=token]");
  if (!isSending && !isAtDoor && all("form[method=post]").some(hasUnsaved)) event.preventDefault();
  isSending = false;
});

document.querySelector("[data-megabytes]")?.addEventListener("change", ({ target }) => {
  const limit = target.dataset.megabytes;
  target.setCustomValidity(target.files[0]?.size > limit * 2 ** 20 ? `The file is over the limit of ${limit} MB.` : "");
});

const tip = document.getElementById("tip");
const part = (name) => document.getElementById(`tip-${name}`);
const wordOf = (link) => new URLSearchParams(link.search).get("word");
const senseOf = (link) => new URLSearchParams(link.search).get("sense");
const button = (action) => tip.querySelector(`[data-to="/word/${action}"]`);
// How each sense looked before "I know it" was pressed on this page.
const styleBefore = new Map();
let tapped;

document.querySelector("article")?.addEventListener("click", (event) => {
  tapped = event.target.closest("a.w");
  if (!tapped) return;
  event.preventDefault();
  part("word").textContent = wordOf(tapped);
  part("about").textContent = tapped.dataset.about;
  part("gloss").textContent = tapped.dataset.gloss || "There is no hint for this word here.";
  // Without a hint, a card could teach a meaning that the learner has not seen.
  button("learn").hidden = !tapped.dataset.gloss;
  button("known").hidden = tapped.hasAttribute("data-marked");
  button("unknown").hidden = !button("known").hidden;
  part("more").href = tapped.href;
  tip.showModal();
});

tip?.addEventListener("click", async ({ target }) => {
  if (!target.dataset.to) return;
  const sent = fetch(target.dataset.to, { method: "POST", body: new URLSearchParams(tapped.search) });
  const reply = await sent.catch(() => null);
  if (reply?.ok && new URL(reply.url).pathname === "/word") {
    const sense = senseOf(tapped);
    const style = target === button("unknown") ? (styleBefore.get(sense) ?? "w new") : `w ${target.dataset.style}`;
    if (target === button("known")) styleBefore.set(sense, tapped.className);
    for (const link of all("a.w").filter((link) => senseOf(link) === sense)) {
      link.className = style;
      link.toggleAttribute("data-marked", target === button("known"));
    }
    tip.close();
  } else {
    const page = new DOMParser().parseFromString((await reply?.text()) ?? "", "text/html");
    part("gloss").textContent = page.querySelector("[role=alert]")?.textContent ?? "That was not saved. Load the page again.";
  }
});
