// The canvas that shows the world, and what the pointer does on it.

/** @import { Futures, Picture, Point, View } from "./api.js" */
import { Camera } from "./camera.js";
import { byId, dataAt, find } from "./dom.js";
import { drawFutures, drawRing, ringAt } from "./overlay.js";
import { currentPalette } from "./palette.js";
import { drawCaptions, drawGround, drawShapes } from "./shapes.js";

/** A press that moves further than this, in pixels, is a drag and not a click. */
const CLICK_SLACK = 4;
const ZOOM_STEP = 1.5;

export class World {
  #canvas = find("canvas", HTMLCanvasElement);
  #camera = new Camera();
  /** @type {Picture | null} */
  #picture = null;
  /** @type {Point | null} */
  #marker = null;
  /** @type {Futures | null} */
  #futures = null;
  /** The `data-future` of the item of the list that the user is pointing at. @type {string | null} */
  #highlight = null;
  #em = 14;

  /** @param {(point: Point) => void} onClick */
  constructor(onClick) {
    new ResizeObserver(([{ contentRect }]) => {
      this.#camera.width = contentRect.width;
      this.#camera.height = contentRect.height;
      this.#em = parseFloat(getComputedStyle(this.#canvas).fontSize);
      this.draw();
    }).observe(this.#canvas);
    this.#listenToPointer(onClick);
    this.#listenToButtons();
    this.#listenToFutures();
  }

  /** @param {View} view */
  show({ picture, marker, futures }) {
    this.#picture = picture;
    this.#marker = marker;
    this.#futures = futures;
    byId("no-picture").hidden = picture !== null;
    this.#canvas.hidden = byId("camera").hidden = picture === null;
    const hasTrails = futures && [futures.chosen, ...futures.tried].some(({ trail }) => trail.length > 0);
    byId("legend").hidden = !picture || !hasTrails;
    find("follow", HTMLButtonElement).disabled = marker === null;
    this.draw();
  }

  draw() {
    const [canvas, camera, picture] = [this.#canvas, this.#camera, this.#picture];
    const pen = canvas.getContext("2d");
    if (!pen || !picture || camera.width === 0 || camera.height === 0) return;
    const ratio = devicePixelRatio;
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen.clearRect(0, 0, width / ratio, height / ratio);
    camera.frame(picture.bounds, this.#marker);
    byId("follow").ariaPressed = String(camera.mode === "follow");

    const easel = { pen, camera, palette: currentPalette(), ratio, em: this.#em };
    drawGround(easel, picture);
    const captions = drawShapes(easel, picture);
    const ring = this.#marker && ringAt(camera, this.#marker, picture);
    if (this.#futures) drawFutures(easel, this.#futures, this.#highlighted(this.#futures), ring);
    if (ring) drawRing(easel, ring);
    // The agent's own name would hide its futures, and the ring says who it is.
    const [markerX, markerY] = this.#futures && this.#marker ? camera.toScreen(this.#marker) : [];
    drawCaptions(easel, captions.filter(({ x, y }) => x !== markerX || y !== markerY));
  }

  /** @param {Futures} futures */
  #highlighted({ chosen, tried }) {
    if (this.#highlight === null) return null;
    return this.#highlight === "chosen" ? chosen : (tried[Number(this.#highlight)] ?? null);
  }

  /** @param {(point: Point) => void} onClick */
  #listenToPointer(onClick) {
    const canvas = this.#canvas;
    /** Where the picture was last held. @type {Point} */
    let grip = [0, 0];
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      grip = [event.offsetX, event.offsetY];
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      const [across, down] = [event.offsetX - grip[0], event.offsetY - grip[1]];
      if (!canvas.classList.contains("dragged") && Math.hypot(across, down) <= CLICK_SLACK) return;
      canvas.classList.add("dragged");
      grip = [event.offsetX, event.offsetY];
      this.#camera.pan(across, down);
      this.draw();
    });
    canvas.addEventListener("pointerup", (event) => {
      if (event.button === 0 && !canvas.classList.contains("dragged")) onClick(this.#camera.toPicture(grip));
    });
    canvas.addEventListener("lostpointercapture", () => canvas.classList.remove("dragged"));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch comes as a wheel with Ctrl, in much smaller steps.
      this.#camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), [event.offsetX, event.offsetY]);
      this.draw();
    }, { passive: false });
  }

  #listenToButtons() {
    const camera = this.#camera;
    const actions = {
      "zoom-in": () => camera.zoom(ZOOM_STEP),
      "zoom-out": () => camera.zoom(1 / ZOOM_STEP),
      fit: () => (camera.mode = "fit"),
      follow: () => camera.toggleFollowing(),
    };
    for (const [id, action] of Object.entries(actions)) {
      byId(id).addEventListener("click", () => {
        action();
        this.draw();
      });
    }
  }

  #listenToFutures() {
    for (const type of ["pointerover", "pointerleave", "focusin", "focusout"]) {
      byId("futures").addEventListener(type, (event) => {
        const highlight = type === "focusout" ? null : dataAt(event, "future");
        if (highlight === this.#highlight) return;
        this.#highlight = highlight;
        this.draw();
      });
    }
  }
}
