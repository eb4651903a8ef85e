// Steps through the frames. Each cell of the strip names a frame's pictures and findings.

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

const FRAME_MS = 100;
const cells = all(".strip i");
const slider = byId("frame");
let timer = 0;

/** @param {number} index */
function show(index) {
  slider.valueAsNumber = index;
  const cell = cells[slider.valueAsNumber];
  cells.forEach((each) => each.classList.toggle("shown", each === cell));
  const findings = (cell.dataset.findings ?? "").split(" ").filter(Boolean);
  const named = findings.length ? `. Findings: ${findings.join(", ")}` : "";
  byId("caption").textContent = cell.dataset.text + named;
  byId("legend").textContent = cell.dataset.difference ? "The difference: pixels that differ are red" : "";
  for (const element of all("[data-shows]")) {
    const file = cell.dataset[element.dataset.shows ?? ""];
    element.hidden = !file;
    if (file) element.setAttribute(element instanceof HTMLImageElement ? "src" : "href", file);
  }
  for (const finding of all("[data-finding]")) {
    finding.classList.toggle("elsewhere", !findings.includes(finding.dataset.finding ?? ""));
  }
}

/** @param {number} by */
const step = (by) => show(slider.valueAsNumber + by);

function togglePlay() {
  clearInterval(timer);
  timer = timer ? 0 : setInterval(() => show((slider.valueAsNumber + 1) % cells.length), FRAME_MS);
  byId("play").textContent = timer ? "Pause" : "Play";
}

slider.max = String(cells.length - 1);
slider.oninput = () => step(0);
byId("back").onclick = () => step(-1);
byId("on").onclick = () => step(1);
byId("play").onclick = togglePlay;
byId("wipe").oninput = () => byId("frames").style.setProperty("--wipe", `${byId("wipe").value}%`);
document.onkeydown = ({ key, target, altKey }) => {
  if (target instanceof HTMLInputElement || altKey) return;
  if (key === "ArrowLeft" || key === "ArrowRight") step(key === "ArrowLeft" ? -1 : 1);
};
for (const button of all("[data-finding] button")) {
  button.onclick = () => {
    const frame = Number(button.closest("article")?.dataset.frame);
    show(cells.findIndex((cell) => Number(cell.dataset.frame) >= frame));
    byId("frames").scrollIntoView();
  };
}

const firstBad = cells.findIndex((cell) => cell.classList.contains("bad"));
show(firstBad < 0 ? cells.length - 1 : firstBad);
