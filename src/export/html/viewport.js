/** Pans and zooms a figure inside its frame, by pointer, wheel and keyboard. */
export class Viewport {
  /**
   * @param {HTMLElement} frame
   * @param {SVGSVGElement} svg
   * @param {(target: Element) => void} onTap
   */
  constructor(frame, svg, onTap) {
    this.frame = frame;
    this.svg = svg;
    this.size = svg.viewBox.baseVal;
    this.x = 0;
    this.y = 0;
    this.scale = 1;
    svg.setAttribute("width", String(this.size.width));
    svg.setAttribute("height", String(this.size.height));
    this.followPointers(onTap);
    frame.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
        this.zoom(Math.exp(-pixels / 500), event);
      },
      { passive: false },
    );
    frame.addEventListener("keydown", (event) => this.press(event));
    this.fit();
  }

  /** @param {(target: Element) => void} onTap */
  followPointers(onTap) {
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    /** @type {EventTarget | null} */
    let pressed = null;
    let travelled = 0;
    /** @type {(a: PointerEvent, b: PointerEvent) => number} */
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    this.frame.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      pressed = event.target;
      travelled = pointers.size === 0 ? 0 : Infinity;
      pointers.set(event.pointerId, event);
      this.frame.setPointerCapture(event.pointerId);
    });
    this.frame.addEventListener("pointermove", (event) => {
      const before = pointers.get(event.pointerId);
      if (!before) return;
      const other = [...pointers.values()].find((pointer) => pointer !== before);
      pointers.set(event.pointerId, event);
      travelled += apart(event, before);
      if (other) this.zoom(apart(event, other) / Math.max(apart(before, other), 1), other);
      else this.pan(event.clientX - before.clientX, event.clientY - before.clientY);
    });
    this.frame.addEventListener("pointerup", (event) => {
      const wasDown = pointers.delete(event.pointerId);
      if (wasDown && travelled < 6 && pressed instanceof Element) onTap(pressed);
    });
    this.frame.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.pan(60, 0),
      ArrowRight: () => this.pan(-60, 0),
      ArrowUp: () => this.pan(0, 60),
      ArrowDown: () => this.pan(0, -60),
      "+": () => this.zoom(1.3),
      "=": () => this.zoom(1.3),
      "-": () => this.zoom(1 / 1.3),
      0: () => this.fit(),
    };
    if (event.key in actions && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      actions[event.key]();
    }
  }

  fittingScale() {
    const { clientWidth, clientHeight } = this.frame;
    return Math.min(clientWidth / this.size.width, clientHeight / this.size.height, 2) * 0.98;
  }

  fit() {
    this.scale = this.fittingScale();
    this.centre(this.size.width / 2, this.size.height / 2);
  }

  /** @type {(x: number, y: number) => void} */
  centre(x, y) {
    this.x = this.frame.clientWidth / 2 - x * this.scale;
    this.y = this.frame.clientHeight / 2 - y * this.scale;
    this.pan(0, 0);
  }

  /** @type {(right: number, down: number) => void} */
  pan(right, down) {
    this.x += right;
    this.y += down;
    this.svg.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.scale})`;
  }

  /**
   * @param {number} factor
   * @param {MouseEvent} [around] The point that stays in place; by default, the middle.
   */
  zoom(factor, around) {
    const frame = this.frame.getBoundingClientRect();
    const x = around ? around.clientX - frame.left : frame.width / 2;
    const y = around ? around.clientY - frame.top : frame.height / 2;
    const scale = Math.min(Math.max(this.scale * factor, this.fittingScale() / 2), 8);
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.x - x) * growth, (this.y - y) * growth);
  }

  /**
   * Brings a part of the figure into view, large enough to read.
   * @param {DOMRect} box
   */
  reveal(box) {
    const [left, top] = [this.x + box.x * this.scale, this.y + box.y * this.scale];
    const isInside =
      left >= 0 &&
      left + box.width * this.scale <= this.frame.clientWidth &&
      top >= 0 &&
      top + box.height * this.scale <= this.frame.clientHeight;
    const isLegible = this.scale >= 0.6;
    if (isInside && isLegible) return;
    if (!isLegible) this.scale = 1;
    this.centre(box.x + box.width / 2, box.y + box.height / 2);
  }
}
