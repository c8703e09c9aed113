// Plays a finished game. The server draws it a stretch at a time, from any moment.

/** @import { Run } from "./painter.js" */
/** @import { Screen } from "./arcade.js" */
/** @typedef {{at: number, earlier: number, later: number, runs: Run[]}} Frame */
/** @typedef {{columns: number, rows: number, length: number, next: ?number, frames: Frame[]}} Stretch */

// All times are in milliseconds.
const FETCH_AHEAD = 2000;
const TRY_AGAIN_AFTER = 3000;
// A tab that was in the background goes on where it was.
const LONGEST_TICK = 250;
// So that a held arrow stops soon after it is let go.
const MOST_STEPS_OWED = 3;
const THE_END = 2 ** 32 - 1;

/** @param {number} time */
function clock(time) {
  const seconds = Math.floor(time / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class ReplayPlayer {
  #screen;
  #slider;
  #speed;
  #readout;
  #isPlaying = false;
  /** The bar is under a finger, so that time stands still. */
  #isHeld = false;
  #time = THE_END;
  #tickedAt = 0;
  /** @type {?Stretch} The latest to have come. */
  #stretch = null;
  /** @type {Frame[]} Those that are still to be shown. */
  #queue = [];
  /** @type {?Frame} */
  #shown = null;
  /** @type {?number} Where the queue ends, and the next stretch begins. */
  #next = null;
  /** How many seeks there have been, and after which of them the queue was filled. */
  #seeks = 0;
  #filledAfter = 0;
  /** Steps that were asked for while a frame was on its way. */
  #stepsOwed = 0;
  #isFetching = false;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    this.#slider = screen.part("input", HTMLInputElement);
    this.#speed = screen.part("select", HTMLSelectElement);
    this.#readout = screen.part(".time", HTMLElement);
    screen.button.onclick = () => this.#setPlaying(!this.#isPlaying);
    screen.part("canvas", HTMLElement).onclick = () => this.#setPlaying(!this.#isPlaying);
    screen.part(".earlier", HTMLElement).onclick = () => this.#step(-1);
    screen.part(".later", HTMLElement).onclick = () => this.#step(1);
    this.#slider.oninput = () => this.#seek(this.#slider.valueAsNumber);
    this.#slider.onpointerdown = () => this.#hold(true);
    this.#slider.onpointerup = () => this.#hold(false);
    this.#slider.onpointercancel = () => this.#hold(false);
    this.#speed.onchange = () => this.restart();
    screen.figure.onkeydown = (event) => this.#takeKey(event);
  }

  /** With reduced motion it stands at the end until it is asked to play. */
  start() {
    this.#setPlaying(!this.#screen.isStill);
  }

  /** Fetches what is on show anew. */
  restart() {
    this.#seek(this.#time);
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    if (event.target === this.#speed || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowLeft") this.#step(-1);
    else if (event.key === "ArrowRight") this.#step(1);
    else if (event.key === "Home") this.#seek(0);
    else if (event.key === "End") this.#seek(THE_END);
    else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) {
      this.#setPlaying(!this.#isPlaying);
    } else return;
    event.preventDefault();
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.#isPlaying = isPlaying;
    this.#screen.showPlaying(isPlaying);
    const isAtEnd = this.#time >= (this.#stretch?.length ?? THE_END);
    this.#seek(isPlaying && isAtEnd ? 0 : this.#time);
  }

  /** @param {boolean} isHeld */
  #hold(isHeld) {
    this.#isHeld = isHeld;
    if (!isHeld) this.restart();
  }

  get #isRunning() {
    return this.#isPlaying && !this.#isHeld;
  }

  /** @param {number} moves */
  #step(moves) {
    this.#isPlaying = false;
    this.#screen.showPlaying(false);
    const owed = this.#stepsOwed + moves;
    this.#stepsOwed = Math.max(-MOST_STEPS_OWED, Math.min(owed, MOST_STEPS_OWED));
    if (this.#filledAfter === this.#seeks) this.#takeOwedStep();
  }

  #takeOwedStep() {
    const direction = Math.sign(this.#stepsOwed);
    if (direction === 0 || !this.#shown) return;
    const stillOwed = this.#stepsOwed - direction;
    this.#seek(direction < 0 ? this.#shown.earlier : this.#shown.later);
    this.#stepsOwed = stillOwed;
  }

  /** @param {number} time */
  #seek(time) {
    this.#time = Math.floor(time);
    this.#next = this.#time;
    this.#queue = [];
    this.#stepsOwed = 0;
    this.#seeks += 1;
    this.#fetchNext();
  }

  /** One request at a time: of the seeks that come meanwhile, only the last is fetched. */
  async #fetchNext() {
    if (this.#isFetching || this.#next === null) return;
    this.#isFetching = true;
    const seeks = this.#seeks;
    const followsSeek = this.#filledAfter !== seeks;
    const speed = this.#isRunning ? this.#speed.value : "0";
    const stretch = await this.#fetchStretch({ from: String(this.#next), speed });
    this.#isFetching = false;
    if (seeks === this.#seeks) {
      if (stretch) this.#take(stretch);
      return;
    }
    // While the bar is dragged every answer is late, and yet nearer than what is on show.
    if (stretch && followsSeek) {
      this.#screen.painter.paint(stretch.columns, stretch.rows, stretch.frames[0].runs);
    }
    this.#fetchNext();
  }

  /**
   * Tries again for as long as the server is busy or away, and the viewer wants nothing else.
   * @param {Record<string, string>} query
   * @returns {Promise<?Stretch>}
   */
  async #fetchStretch(query) {
    const seeks = this.#seeks;
    while (seeks === this.#seeks) {
      const response = await fetch(this.#screen.framesUrl(query)).catch(() => null);
      if (response && response.status >= 400 && response.status < 500) {
        this.#screen.say("This replay is no longer there.");
        this.#isPlaying = false;
        this.#screen.showPlaying(false);
        return null;
      }
      const stretch = response?.ok ? await response.json().catch(() => null) : null;
      this.#screen.say(stretch ? "" : "The arcade is busy or away. Trying again…");
      if (stretch) return stretch;
      await new Promise((resolve) => setTimeout(resolve, TRY_AGAIN_AFTER));
    }
    return null;
  }

  /** @param {Stretch} stretch */
  #take(stretch) {
    const isFirst = this.#filledAfter !== this.#seeks;
    this.#filledAfter = this.#seeks;
    this.#stretch = stretch;
    this.#next = stretch.next;
    this.#queue.push(...stretch.frames);
    this.#time = Math.min(this.#time, stretch.length);
    this.#slider.max = String(stretch.length);
    if (!isFirst) return;
    this.#show(stretch);
    this.#tickedAt = performance.now();
    this.#tick(this.#seeks);
    this.#takeOwedStep();
  }

  /** @param {number} seeks A later seek starts ticks of its own. */
  #tick(seeks) {
    const stretch = this.#stretch;
    if (!this.#isRunning || seeks !== this.#seeks || !stretch) return;
    const now = performance.now();
    const speed = Number(this.#speed.value);
    const passed = Math.min(now - this.#tickedAt, LONGEST_TICK) * speed;
    this.#tickedAt = now;
    this.#time = Math.min(this.#time + passed, this.#next ?? stretch.length);
    this.#show(stretch);
    if (this.#time >= stretch.length && this.#next === null) {
      this.#setPlaying(this.#screen.isOnMachine);
      return;
    }
    if (this.#next !== null && this.#next - this.#time < FETCH_AHEAD * speed) this.#fetchNext();
    requestAnimationFrame(() => this.#tick(seeks));
  }

  /** @param {Stretch} stretch */
  #show({ columns, rows, length }) {
    while (this.#queue.length > 0 && this.#queue[0].at <= this.#time) {
      [this.#shown] = this.#queue.splice(0, 1);
      this.#screen.painter.paint(columns, rows, this.#shown.runs);
    }
    this.#slider.valueAsNumber = this.#time;
    this.#slider.ariaValueText = `${(this.#time / 1000).toFixed(2)} seconds`;
    this.#readout.textContent = `${clock(this.#time)} / ${clock(length)}`;
  }
}
