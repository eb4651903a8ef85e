// Turns the keyboard, and the page's buttons for keys, into events with SDL's names.

/** @import { Send } from "./host.js" */

/** @type {Record<string, string>} By the key's meaning. The others have the browser's name. */
const NAMES = {
  " ": "Space", Enter: "Return", ArrowLeft: "Left", ArrowRight: "Right", ArrowUp: "Up", ArrowDown: "Down",
  Shift: "Left Shift", Control: "Left Ctrl", Alt: "Left Alt", Meta: "Left GUI",
};

/** @type {Record<string, string>} What a key types without Shift, which a browser does not tell. */
const UNSHIFTED = {
  Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\",
  Semicolon: ";", Quote: "'", Backquote: "`", Comma: ",", Period: ".", Slash: "/",
};

/** The browser keeps these, unless the program lists them. */
const BROWSER_KEYS = ["Tab", "F5", "F11", "F12"];

/** @param {KeyboardEvent} event */
function nameOf({ key, code, location, shiftKey }) {
  if (location === KeyboardEvent.DOM_KEY_LOCATION_NUMPAD && (key.length === 1 || key === "Enter")) {
    return `Keypad ${key}`;
  }
  if (code.startsWith("Digit")) return code.slice("Digit".length);
  // On a Cyrillic or Greek keyboard, a letter is known by its place.
  if (code.startsWith("Key") && /^\P{ASCII}$/u.test(key)) return code.slice("Key".length);
  const name = (shiftKey && !/^[a-z]$/i.test(key) && UNSHIFTED[code]) || NAMES[key] || key;
  return location === KeyboardEvent.DOM_KEY_LOCATION_RIGHT ? name.replace("Left ", "Right ") : name;
}

/** @param {Send} send It returns whether a program is listening. */
export function listenToKeyboard(send) {
  const buttons = [...document.querySelectorAll("button")].filter((button) => button.dataset.key);
  /** @type {Map<string | HTMLElement, string>} The name of each key or button that is down. */
  const held = new Map();

  /** @type {(source: string | HTMLElement, name: string, text: string) => boolean} */
  const press = (source, name, text) => {
    const isHeard = send({ kind: "keydown", text: held.get(source) ?? name, number: Number(held.has(source)) });
    if (!held.has(source)) held.set(source, name);
    if ([...text].length === 1) send({ kind: "text", text });
    return isHeard;
  };
  const release = (/** @type {string | HTMLElement} */ source) => {
    const name = held.get(source);
    if (held.delete(source)) send({ kind: "keyup", text: name });
  };
  const releaseAll = () => [...held.keys()].forEach(release);

  addEventListener("keydown", (event) => {
    const worksControl = event.target !== document.body && [" ", "Enter"].includes(event.key);
    if (worksControl) return;
    const name = nameOf(event);
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    const isBrowsers = BROWSER_KEYS.includes(name) && !buttons.some((button) => button.dataset.key === name);
    if (press(event.code, name, isShortcut ? "" : event.key) && !isShortcut && !isBrowsers) event.preventDefault();
  });
  // A Mac reports no other key's rise while Command is down.
  addEventListener("keyup", (event) => (event.key === "Meta" ? releaseAll() : release(event.code)));
  addEventListener("blur", releaseAll);

  for (const button of buttons) holdToPress(button, press, release);
}

/**
 * A button repeats like its key, which is how GLUT programs see that it is held.
 * @param {HTMLButtonElement} button
 * @param {(source: HTMLElement, name: string, text: string) => void} press
 * @param {(source: HTMLElement) => void} release
 */
function holdToPress(button, press, release) {
  const name = button.dataset.key ?? "";
  const type = () => press(button, name, name === "Space" ? " " : name.toLowerCase());
  let timer = 0;
  const repeatAfter = (/** @type {number} */ delay) => {
    type();
    clearTimeout(timer);
    timer = window.setTimeout(() => repeatAfter(33), delay);
  };
  // A finger on the list may be about to scroll it, so its press waits for a moment.
  let isPending = false;
  const start = () => {
    isPending = false;
    button.classList.add("held");
    repeatAfter(400);
  };
  button.addEventListener("pointerdown", (event) => {
    button.setPointerCapture(event.pointerId);
    isPending = event.pointerType === "touch" && button.closest(".keys") !== null;
    if (isPending) timer = window.setTimeout(start, 250);
    else start();
  });
  for (const end of ["pointerup", "pointercancel", "lostpointercapture"]) {
    button.addEventListener(end, () => {
      if (isPending && end === "pointerup") type();
      isPending = false;
      clearTimeout(timer);
      button.classList.remove("held");
      release(button);
    });
  }
  // A click without a pointer comes from the keyboard or a screen reader.
  button.addEventListener("click", (event) => {
    if (event.detail > 0) return;
    type();
    release(button);
  });
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}
