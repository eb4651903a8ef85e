// Decides when a program takes the next turn of its loop.

/** A program that draws as fast as it can gets this rate on every screen. */
const FRAME_MS = 1000 / 60;
/** Turns follow each other for this long before the browser has its own. */
const BUDGET_MS = 8;
/** A frame that is due this soon is drawn now, since the screen's beat wavers. */
const SLACK_MS = 4;

export class Pace {
  /** @type {(() => void) | undefined} */
  #turn;
  #sleepEnd = 0;
  /** News cuts a wait short, but not a sleep. */
  #waitEnd = 0;
  #frameDue = 0;
  #cancel = () => {};

  /** @param {() => void} turn */
  start(turn) {
    this.#turn = turn;
    this.#schedule();
  }

  stop() {
    this.#turn = undefined;
    this.#cancel();
  }

  /** The time as the program sees it, for which a sleep is over at once. */
  now() {
    return Math.max(performance.now(), this.#sleepEnd);
  }

  /** @param {number} milliseconds */
  sleep(milliseconds) {
    if (milliseconds > 0) this.#sleepEnd = this.now() + milliseconds;
  }

  /** @param {number} milliseconds */
  wait(milliseconds) {
    this.#waitEnd = this.now() + milliseconds;
  }

  /** A screen with half the rate gets two frames a beat. Time lost beyond that is given up. */
  swap() {
    const now = performance.now();
    this.#frameDue = Math.min(Math.max(this.#frameDue, now - FRAME_MS), now + SLACK_MS) + FRAME_MS;
  }

  wake() {
    if (this.#waitEnd > performance.now()) {
      this.#waitEnd = 0;
      this.#schedule();
    }
  }

  #takeTurns() {
    const start = performance.now();
    const isDue = (/** @type {number} */ now) =>
      now < start + BUDGET_MS && now >= Math.max(this.#sleepEnd, this.#waitEnd, this.#frameDue - SLACK_MS);
    while (this.#turn && isDue(performance.now())) this.#turn();
    this.#schedule();
  }

  /** A program that keeps its own time gets a timer, which no refresh rate rounds. */
  #schedule() {
    this.#cancel();
    const end = Math.max(this.#sleepEnd, this.#waitEnd);
    if (!this.#turn || end === Infinity) return;
    const delay = end - performance.now();
    if (delay > 0 && !document.hidden) {
      const timer = setTimeout(() => this.#takeTurns(), Math.min(Math.ceil(delay), 60_000));
      this.#cancel = () => clearTimeout(timer);
    } else {
      const frame = requestAnimationFrame(() => this.#takeTurns());
      this.#cancel = () => cancelAnimationFrame(frame);
    }
  }
}
