// What a page has besides its markup: a button that copies, and a screen that moves.

import { LivePlayer } from "./live.js";
import { Painter } from "./painter.js";
import { ReplayPlayer } from "./replay.js";

const COPIED_FOR = 2000;

/** The parts of a game's figure that a replay and a live game share. */
export class Screen {
  /**
   * @param {HTMLElement} figure
   * @param {import("./painter.js").Paints} paints
   */
  constructor(figure, paints) {
    this.figure = figure;
    this.image = this.part("img", HTMLImageElement);
    this.button = this.part(".play", HTMLButtonElement);
    this.painter = new Painter(this.part("canvas", HTMLCanvasElement), this.image, paints);
    this.isOnMachine = figure.closest(".machine") !== null;
  }

  get isStill() {
    return matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  /**
   * @template {Element} T
   * @param {string} selector
   * @param {new () => T} kind
   * @returns {T}
   */
  part(selector, kind) {
    const found = this.figure.querySelector(selector);
    if (!(found instanceof kind)) throw new Error(`the screen has no ${selector}`);
    return found;
  }

  /**
   * In the size and the theme of the picture that the browser chose.
   * @param {Record<string, string>} more
   */
  framesUrl(more) {
    const look = Object.fromEntries(new URL(this.image.currentSrc || this.image.src).searchParams);
    const query = new URLSearchParams({ ...look, still: String(this.isStill), ...more });
    return `${this.figure.dataset.frames}?${query}`;
  }

  /** Puts the machine that the front page would have now in place of this screen's, if that differs. */
  async replaceMachine() {
    const response = await fetch(location.pathname).catch(() => null);
    const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
    const machine = page.querySelector(".machine");
    const figure = machine?.querySelector("figure");
    if (!machine || !figure || figure.dataset.frames === this.figure.dataset.frames) return false;
    this.figure.closest(".machine")?.replaceWith(machine);
    bringToLife(figure);
    return true;
  }

  /** @param {boolean} isPlaying */
  showPlaying(isPlaying) {
    this.button.textContent = isPlaying ? "Pause" : "Play";
  }

  /** @param {string} words A screen reader says them, so the same ones are not set twice. */
  say(words) {
    const status = this.part(".status", HTMLElement);
    if (status.textContent !== words) status.textContent = words;
  }
}

/** @param {HTMLElement} figure */
async function bringToLife(figure) {
  const paints = await fetch(new URL("paints.json", import.meta.url));
  const screen = new Screen(figure, await paints.json());
  const Player = figure.classList.contains("live") ? LivePlayer : ReplayPlayer;
  const player = new Player(screen);
  screen.part(".controls", HTMLElement).hidden = false;
  await screen.image.decode().catch(() => null);
  // The browser loads another picture when the window's width or theme calls for one.
  let chosen = screen.image.currentSrc;
  screen.image.onload = () => {
    if (chosen !== screen.image.currentSrc) player.restart();
    chosen = screen.image.currentSrc;
  };
  player.start();
}

/**
 * A page that is not on HTTPS has no `navigator.clipboard`.
 * @param {Element} line
 */
async function copy(line) {
  try {
    await navigator.clipboard.writeText(line.textContent ?? "");
    return true;
  } catch {
    getSelection()?.selectAllChildren(line);
    return document.execCommand("copy");
  }
}

for (const button of document.querySelectorAll("button.copy")) {
  const line = button.previousElementSibling;
  if (!(button instanceof HTMLElement) || !line) continue;
  button.hidden = false;
  button.onclick = async () => {
    button.textContent = (await copy(line)) ? "Copied" : "Selected";
    setTimeout(() => button.replaceChildren("Copy"), COPIED_FOR);
  };
}

for (const figure of document.querySelectorAll("figure.screen")) {
  if (figure instanceof HTMLElement) bringToLife(figure);
}
