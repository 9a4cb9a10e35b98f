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

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.querySelector("[data-megabytes]")?.addEventListener("change", ({ target }) => {
  const limit = target.dataset.megabytes;
  target.setCustomValidity(target.files[0]?.size > limit * 2 ** 20 ? `The file is over the limit of ${limit} MB.` : "");
});

const tip = document.getElementById("tip");
const part = (name) => document.getElementById(`tip-${name}`);
const wordOf = (link) => new URLSearchParams(link.search).get("word");
let tapped;

document.querySelector("article")?.addEventListener("click", (event) => {
  tapped = event.target.closest("a.w");
  if (!tapped) return;
  event.preventDefault();
  part("word").textContent = wordOf(tapped);
  part("about").textContent = tapped.dataset.about;
  part("gloss").textContent = tapped.dataset.gloss || "There is no meaning for this word yet.";
  part("more").href = tapped.href;
  tip.showModal();
});

tip?.addEventListener("click", async ({ target }) => {
  if (!target.dataset.to) return;
  const sent = fetch(target.dataset.to, { method: "POST", body: new URLSearchParams(tapped.search) });
  const reply = await sent.catch(() => null);
  if (reply?.ok && new URL(reply.url).pathname === "/word") {
    for (const link of all("a.w").filter((link) => wordOf(link) === wordOf(tapped))) link.className = `w ${target.dataset.style}`;
    tip.close();
  } else {
    const page = new DOMParser().parseFromString((await reply?.text()) ?? "", "text/html");
    part("gloss").textContent = page.querySelector("[role=alert]")?.textContent ?? "That was not saved. Load the page again.";
  }
});
