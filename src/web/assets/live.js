// Follows a live game, for as long as the page is in view.

/** @import { Screen } from "./arcade.js" */

const TRY_AGAIN_AFTER = 5000;

export class LivePlayer {
  #screen;
  #isPlaying = false;
  /** @type {?EventSource} */
  #stream = null;
  #retry = 0;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    screen.button.onclick = () => this.#setPlaying(!this.#isPlaying);
    document.addEventListener("visibilitychange", () => this.restart());
  }

  /** With reduced motion, a game that the visitor did not come for waits to be asked. */
  start() {
    this.#setPlaying(!(this.#screen.isStill && this.#screen.isOnMachine));
  }

  restart() {
    clearTimeout(this.#retry);
    this.#stream?.close();
    if (!this.#isPlaying || document.hidden) return;
    const stream = new EventSource(this.#screen.framesUrl({}));
    stream.onmessage = (event) => {
      const { columns, rows, runs, status } = JSON.parse(event.data);
      this.#screen.painter.paint(columns, rows, runs);
      this.#screen.say(status);
    };
    // A browser asks again by itself after a stream has ended, but not after a refusal.
    stream.onerror = () => {
      if (stream.readyState !== EventSource.CLOSED) return;
      this.#screen.say("The arcade is busy or away. Trying again…");
      this.#retry = setTimeout(() => this.restart(), TRY_AGAIN_AFTER);
    };
    this.#stream = stream;
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.#isPlaying = isPlaying;
    this.#screen.showPlaying(isPlaying);
    this.restart();
  }
}
