// Which part of the picture the canvas shows. Lengths on the screen are in CSS pixels.

/** @import { Picture, Point } from "./api.js" */

const MARGIN = 14;
/** Room at the bottom for the legend and the camera's buttons. */
const FOOTER = 30;
/** A world of a few cells would look absurd if it filled a screen. */
const LARGEST_FITTED_UNIT = 130;
const CLOSE_UNIT = 40;
/** A picture this many times as long as it is wide is a sliver when it is fitted. */
const STRIP_RATIO = 25;
/** How much of the canvas the width of such a picture takes at first. */
const STRIP_SHARE = 0.2;

export class Camera {
  width = 0;
  height = 0;
  /** Pixels for one unit of the picture. */
  scale = 1;
  /** `fit` shows everything, `follow` keeps the marker in the middle, and `free` is where the user left it. */
  mode = /** @type {"fit" | "follow" | "free"} */ ("fit");
  /** A tall strip is laid on its side, since screens are wide. */
  #isTurned = false;
  /** The point in the middle of the canvas, after any turn. */
  #across = 0;
  #down = 0;
  #fittedScale = 1;
  /** The scale at which an agent is first followed. */
  #closeScale = 1;
  /** The picture's width and height, to tell another world from a later view of the same. */
  #extent = [0, 0];

  /** @param {Picture["bounds"]} bounds @param {Point | null} marker */
  frame([left, top, width, height], marker) {
    const isNew = [width, height].some((side, axis) => side > 2 * this.#extent[axis] || side < this.#extent[axis] / 2);
    this.#extent = [width, height];
    const isStrip = Math.max(width, height) > STRIP_RATIO * Math.min(width, height);
    this.#isTurned = isStrip && height > width;
    const [across, down] = this.#turn(width, height);
    this.#fittedScale = this.#scaleToFit(across, down);
    this.#closeScale = Math.min(isStrip ? (STRIP_SHARE * this.height) / down : 3 * this.#fittedScale, CLOSE_UNIT);
    const middle = this.#turn(left + width / 2, top + height / 2);
    if (isNew) {
      this.mode = isStrip && this.#closeScale > 2 * this.#fittedScale ? "follow" : "fit";
      this.scale = this.#closeScale;
      [this.#across, this.#down] = middle;
    }
    if (this.mode === "fit") {
      this.scale = this.#fittedScale;
      [this.#across, this.#down] = middle;
    } else if (this.mode === "follow" && marker) {
      const target = this.#turn(...marker);
      // Along a side that shows whole there is nothing to follow, and the ground would only sway.
      this.#across = across * this.scale <= this.width ? middle[0] : target[0];
      this.#down = down * this.scale <= this.height ? middle[1] : target[1];
    }
    // A picture that reaches the corners keeps clear of the buttons there.
    if (this.mode === "fit" && this.#needsFooter(across, down)) this.#down += FOOTER / 2 / this.scale;
  }

  /** @param {number} across @param {number} down */
  #scaleToFit(across, down) {
    const height = this.height - 2 * MARGIN - (this.#needsFooter(across, down) ? FOOTER : 0);
    return Math.max(1e-9, Math.min((this.width - 2 * MARGIN) / across, height / down, LARGEST_FITTED_UNIT));
  }

  /** @param {number} across @param {number} down */
  #needsFooter(across, down) {
    return (across / down) * this.height > 0.62 * this.width;
  }

  /** @param {number} x @param {number} y @returns {Point} */
  #turn(x, y) {
    return this.#isTurned ? [y, x] : [x, y];
  }

  /**
   * Two functions and not one that returns a pair, since they run for every shape.
   * @param {number} x @param {number} y
   */
  screenX(x, y) {
    return ((this.#isTurned ? y : x) - this.#across) * this.scale + this.width / 2;
  }

  /** @param {number} x @param {number} y */
  screenY(x, y) {
    return ((this.#isTurned ? x : y) - this.#down) * this.scale + this.height / 2;
  }

  /** @param {Point} point @returns {Point} */
  toScreen([x, y]) {
    return [this.screenX(x, y), this.screenY(x, y)];
  }

  /** @param {Point} point */
  toPicture([x, y]) {
    const across = this.#across + (x - this.width / 2) / this.scale;
    const down = this.#down + (y - this.height / 2) / this.scale;
    return this.#turn(across, down);
  }

  /** The angle on the screen of a direction in the picture. @param {Point} heading */
  angle(heading) {
    const [across, down] = this.#turn(...heading);
    return Math.atan2(down, across);
  }

  toggleFollowing() {
    if (this.mode === "fit") this.scale = Math.max(this.scale, this.#closeScale);
    this.mode = this.mode === "follow" ? "free" : "follow";
  }

  /** @param {number} across @param {number} down */
  pan(across, down) {
    this.mode = "free";
    this.#across -= across / this.scale;
    this.#down -= down / this.scale;
  }

  /** @param {number} factor @param {Point} fixed The point on the screen that stays where it is. */
  zoom(factor, [x, y] = [this.width / 2, this.height / 2]) {
    const largest = Math.max(4 * LARGEST_FITTED_UNIT, this.#fittedScale);
    const scale = Math.min(Math.max(this.scale * factor, this.#fittedScale / 2), largest);
    this.#across += (x - this.width / 2) * (1 / this.scale - 1 / scale);
    this.#down += (y - this.height / 2) * (1 / this.scale - 1 / scale);
    this.scale = scale;
    if (this.mode === "fit") this.mode = "free";
  }
}
