// Follows a live game, for as long as the page is in view.

/** @import { Screen } from "./arcade.js" */

const TRY_AGAIN_AFTER = 5000;
// Long enough to see how a game has ended.
const REPLACE_AFTER = 6000;

export class LivePlayer {
  #screen;
  #isPlaying = false;
  /** @type {?EventSource} */
  #stream = null;
  #retry = 0;
  /** The timer after which the front page's machine shows something else. */
  #replacement = 0;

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
    this.#keepOnMachine();
    this.#stream?.close();
    if (!this.#isPlaying || document.hidden) return;
    const stream = new EventSource(this.#screen.framesUrl({}));
    let hasHadFrame = false;
    stream.onmessage = (event) => {
      const { columns, rows, runs, status, going } = JSON.parse(event.data);
      hasHadFrame = true;
      this.#screen.painter.paint(columns, rows, runs);
      this.#screen.say(status);
      if (going) this.#keepOnMachine();
      else if (this.#screen.isOnMachine) this.#replaceSoon();
    };
    // A browser asks again by itself after a stream has ended, but not after a refusal.
    stream.onerror = () => {
      if (!hasHadFrame) this.#screen.say("The arcade is busy or away. Trying again…");
      hasHadFrame = false;
      if (stream.readyState !== EventSource.CLOSED) return;
      this.#retry = setTimeout(() => this.restart(), TRY_AGAIN_AFTER);
    };
    this.#stream = stream;
  }

  #keepOnMachine() {
    clearTimeout(this.#replacement);
    this.#replacement = 0;
  }

  #replaceSoon() {
    this.#replacement ||= setTimeout(async () => {
      if (await this.#screen.replaceMachine()) this.#setPlaying(false);
      this.#replacement = 0;
    }, REPLACE_AFTER);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.#isPlaying = isPlaying;
    this.#screen.showPlaying(isPlaying);
    this.restart();
  }
}
