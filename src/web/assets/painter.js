// Paints the server's cells on a canvas. It knows nothing of any game.

/** @typedef {[x: number, y: number, ink: number, ground: number, style: number, text: string]} Run */
/** @typedef {[x: number, y: number, width: number, height: number]} Patch */
/** @typedef {{glyph: string, ink: number, ground: number, style: number}} Cell */
/**
 * @typedef {object} Paints All measures are in the units of `cell`.
 * @property {string[]} colours
 * @property {[width: number, height: number]} cell
 * @property {Record<string, Patch[]>} shapes
 * @property {Patch} underline
 * @property {number} fontSize
 * @property {number} baseline
 */

const BOLD = 1;
const UNDERLINED = 2;
// After a sign that phones would otherwise draw as an emoji.
const AS_TEXT = "\ufe0e";

export class Painter {
  #canvas;
  #poster;
  #paints;
  #pen;
  #font;
  #columns = 0;
  #rows = 0;
  /** @type {Cell[]} */
  #cells = [];
  /** The canvas's pixels to a unit. */
  #scale = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} poster What stands in its place until there is something to paint.
   * @param {Paints} paints
   */
  constructor(canvas, poster, paints) {
    this.#canvas = canvas;
    this.#poster = poster;
    this.#paints = paints;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#font = getComputedStyle(canvas).fontFamily;
    addEventListener("resize", () => this.#fit());
  }

  /**
   * @param {number} columns
   * @param {number} rows
   * @param {Run[]} runs What has changed, which is everything if the size has.
   */
  paint(columns, rows, runs) {
    if (columns !== this.#columns || rows !== this.#rows) {
      this.#columns = columns;
      this.#rows = rows;
      this.#cells = [];
      this.#poster.hidden = true;
      this.#canvas.hidden = false;
      this.#fit();
    }
    for (const [x, y, ink, ground, style, text] of runs) {
      let index = y * columns + x;
      for (const glyph of text) {
        this.#cells[index] = { glyph, ink, ground, style };
        this.#paintCell(index);
        index += 1;
      }
    }
  }

  /** Gives the canvas one pixel for each of the display's, so that nothing is blurred. */
  #fit() {
    if (this.#columns === 0) return;
    const [width, height] = this.#paints.cell;
    this.#scale = (this.#canvas.clientWidth * devicePixelRatio) / (this.#columns * width);
    this.#canvas.width = Math.round(this.#columns * width * this.#scale);
    this.#canvas.height = Math.round(this.#rows * height * this.#scale);
    this.#pen.textAlign = "center";
    for (const index of this.#cells.keys()) this.#paintCell(index);
  }

  /** @param {number} index */
  #paintCell(index) {
    const { glyph, ink, ground, style } = this.#cells[index];
    const { colours, cell, shapes, underline } = this.#paints;
    const [width, height] = cell;
    const left = (index % this.#columns) * width;
    const top = Math.floor(index / this.#columns) * height;
    const pen = this.#pen;
    const whole = this.#inPixels(left, top, [0, 0, width, height]);
    pen.fillStyle = colours[ground];
    pen.fillRect(...whole);
    pen.fillStyle = colours[ink];
    if (style & UNDERLINED) pen.fillRect(...this.#inPixels(left, top, underline));
    if (glyph in shapes) {
      for (const patch of shapes[glyph]) pen.fillRect(...this.#inPixels(left, top, patch));
    } else if (glyph !== " ") {
      this.#write(glyph, (style & BOLD) !== 0, whole);
    }
  }

  /**
   * Nothing may spill out of the cell, since its neighbours are not painted again.
   * @param {string} glyph
   * @param {boolean} isBold
   * @param {Patch} cell
   */
  #write(glyph, isBold, [x, y, width, height]) {
    const pen = this.#pen;
    pen.save();
    pen.beginPath();
    pen.rect(x, y, width, height);
    pen.clip();
    pen.font = `${isBold ? "bold " : ""}${this.#paints.fontSize * this.#scale}px ${this.#font}`;
    const text = glyph > "~" ? glyph + AS_TEXT : glyph;
    pen.fillText(
      text,
      x + width / 2,
      y + Math.round(this.#paints.baseline * this.#scale),
      width + 1,
    );
    pen.restore();
  }

  /**
   * Its edges are rounded, and not its size, so that neighbours meet.
   * @param {number} left
   * @param {number} top
   * @param {Patch} patch
   * @returns {Patch}
   */
  #inPixels(left, top, [x, y, width, height]) {
    /** @param {number} units */
    const pixel = (units) => Math.round(units * this.#scale);
    const fromX = pixel(left + x);
    const fromY = pixel(top + y);
    const toX = pixel(left + x + width);
    const toY = pixel(top + y + height);
    return [fromX, fromY, Math.max(toX - fromX, 1), Math.max(toY - fromY, 1)];
  }
}
