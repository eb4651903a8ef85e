// The canvas of one run, which follows the window at the screen's pixel density.

export class Canvas {
  element = document.createElement("canvas");
  /** @type {WebGL2RenderingContext | null} */
  #context = null;
  /** @type {ResizeObserver | undefined} */
  #observer;
  #wanted = [1, 1];

  /**
   * Takes the place of the page's canvas.
   * @param {number[] | undefined} fixedSize
   * @param {boolean} hasSamples
   * @param {() => void} onResize
   */
  open(fixedSize, hasSamples, onResize) {
    const { element } = this;
    element.classList.toggle("fixed", Boolean(fixedSize));
    document.querySelector("canvas")?.replaceWith(element);
    // Without samples the program draws off screen, and the canvas takes only the colours.
    const buffers = { alpha: false, antialias: hasSamples, depth: hasSamples, stencil: hasSamples };
    this.#context = element.getContext("webgl2", { ...buffers, preserveDrawingBuffer: true });
    this.#wanted = fixedSize ?? this.#measure();
    this.fit();
    if (!fixedSize) this.#follow(onResize);
    return this.#context;
  }

  /** A new size clears the canvas, so it waits until the program is about to draw. */
  fit() {
    const [width, height] = this.#wanted;
    if (this.element.width !== width) this.element.width = width;
    if (this.element.height !== height) this.element.height = height;
  }

  /** The browser allows only a few contexts at a time. */
  close() {
    this.#observer?.disconnect();
    if (!this.#context?.isContextLost()) this.#context?.getExtension("WEBGL_lose_context")?.loseContext();
  }

  /** @param {() => void} onResize */
  #follow(onResize) {
    this.#observer = new ResizeObserver(() => {
      this.#wanted = this.#measure();
      onResize();
    });
    // That box also changes on the way to a screen of another density. Safari lacks it.
    const knowsPixels = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    this.#observer.observe(this.element, { box: knowsPixels ? "device-pixel-content-box" : "content-box" });
  }

  #measure() {
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    const largest = this.#context?.getParameter(this.#context.MAX_RENDERBUFFER_SIZE) ?? Infinity;
    const density = Math.min(devicePixelRatio, largest / Math.max(right - left, bottom - top));
    const pixels = (/** @type {number} */ from, /** @type {number} */ to) =>
      Math.max(1, Math.min(Math.round(to * density) - Math.round(from * density), largest));
    return [pixels(left, right), pixels(top, bottom)];
  }
}
