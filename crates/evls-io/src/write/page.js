const [reader, known, tip] = ["reader", "known", "tip"].map((id) => document.getElementById(id));
const main = document.querySelector("main");

// The names of the levels sort as the levels do.
function setLevel() {
  document.body.dataset.reader = reader.value;
  known.value = `${reader.selectedOptions[0].dataset.known}% of the words are at or below it`;
  for (const mark of main.querySelectorAll("mark")) {
    if (mark.className > reader.value) mark.tabIndex = 0;
    else mark.removeAttribute("tabindex");
  }
  tip.hidden = true;
}

function show({ target }) {
  tip.hidden = !target.matches("mark[tabindex]");
  if (tip.hidden) return;
  const [word, level, gloss] = [...document.getElementById(`w${target.dataset.row}`).cells].map((cell) => cell.textContent);
  tip.textContent = `${word}, ${level}\n${gloss}`.trim();
  target.setAttribute("aria-describedby", "tip");
  const box = target.getBoundingClientRect();
  tip.style.left = "0";
  tip.style.left = `${Math.max(8, Math.min(box.left, document.documentElement.clientWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${box.bottom + scrollY + 6}px`;
}

reader.addEventListener("change", setLevel);
for (const event of ["mouseover", "focusin", "click"]) document.body.addEventListener(event, show);
document.addEventListener("keydown", ({ key }) => { if (key === "Escape") tip.hidden = true; });
setLevel();
