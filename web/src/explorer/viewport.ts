import { element } from "./dom";

const STRIDE = 60;
const GROWTH = 1.3;

const apart = (a: PointerEvent, b: PointerEvent): number => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** Pans and zooms a figure, by pointer, wheel, keyboard and the buttons under it. */
export class Viewport {
  private readonly frame = element("div", "", "viewport");
  private svg: SVGSVGElement | undefined;
  private size = { width: 1, height: 1 };
  private x = 0;
  private y = 0;
  private scale = 1;

  /** `words` has graph, zoomIn, zoomOut and fit. */
  constructor(stage: HTMLElement, words: Record<string, string>, onTap?: (target: Element) => void) {
    const { frame } = this;
    Object.assign(frame, { tabIndex: 0, role: "application", ariaLabel: words.graph });
    const bar = element("div", "", "zoom");
    const buttons: [string, string, () => void][] = [
      ["+", words.zoomIn, () => this.zoom(GROWTH)],
      ["−", words.zoomOut, () => this.zoom(1 / GROWTH)],
      [words.fit, words.fit, () => this.fit()],
    ];
    for (const [text, ariaLabel, onclick] of buttons)
      bar.append(Object.assign(element("button", text), { type: "button", ariaLabel, onclick }));
    stage.classList.add("stage");
    stage.replaceChildren(frame, bar);
    this.followPointers(onTap);
    const turn = (event: WheelEvent): void => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      this.zoom(Math.exp(-pixels / 500), event);
    };
    frame.addEventListener("wheel", turn, { passive: false });
    frame.addEventListener("keydown", (event) => this.press(event));
    let known = "";
    new ResizeObserver(() => {
      const now = [frame.clientWidth, frame.clientHeight].join();
      if (known && known !== now) this.fit();
      known = now;
    }).observe(frame);
  }

  show(svg: SVGSVGElement): void {
    this.svg = svg;
    this.size = svg.viewBox.baseVal;
    Object.assign(svg.style, { width: `${this.size.width}px`, height: `${this.size.height}px` });
    this.frame.replaceChildren(svg);
    this.fit();
  }

  /** Brings a part of the figure into view, large enough to read. */
  reveal(box: DOMRect): void {
    const [left, top] = [this.x + box.x * this.scale, this.y + box.y * this.scale];
    const [right, bottom] = [left + box.width * this.scale, top + box.height * this.scale];
    const isInside = left >= 0 && top >= 0 && right <= this.frame.clientWidth && bottom <= this.frame.clientHeight;
    const isLegible = this.scale >= 0.5;
    if (isInside && isLegible) return;
    if (!isLegible) this.scale = 0.85;
    this.centre(box.x + box.width / 2, box.y + box.height / 2);
  }

  private followPointers(onTap?: (target: Element) => void): void {
    const pointers = new Map<number, PointerEvent>();
    let pressed: EventTarget | null = null;
    let travelled = 0;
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
    for (const ending of ["pointerup", "pointercancel"] as const)
      this.frame.addEventListener(ending, (event) => pointers.delete(event.pointerId));
    // The second click of a double-click is no tap.
    this.frame.addEventListener("click", (event) => {
      if (event.detail < 2 && travelled < 6 && pressed instanceof Element) onTap?.(pressed);
    });
  }

  private press(event: KeyboardEvent): void {
    const actions: Record<string, () => void> = {
      ArrowLeft: () => this.pan(STRIDE, 0),
      ArrowRight: () => this.pan(-STRIDE, 0),
      ArrowUp: () => this.pan(0, STRIDE),
      ArrowDown: () => this.pan(0, -STRIDE),
      "+": () => this.zoom(GROWTH),
      "=": () => this.zoom(GROWTH),
      "-": () => this.zoom(1 / GROWTH),
      0: () => this.fit(),
    };
    if (event.key in actions && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      actions[event.key]();
    }
  }

  private fittingScale(): number {
    return Math.min(this.frame.clientWidth / this.size.width, this.frame.clientHeight / this.size.height, 2) * 0.98;
  }

  private fit(): void {
    this.scale = this.fittingScale();
    this.centre(this.size.width / 2, this.size.height / 2);
  }

  private centre(x: number, y: number): void {
    this.x = this.frame.clientWidth / 2 - x * this.scale;
    this.y = this.frame.clientHeight / 2 - y * this.scale;
    this.pan(0, 0);
  }

  private pan(right: number, down: number): void {
    this.x += right;
    this.y += down;
    if (this.svg) this.svg.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.scale})`;
  }

  /** `around` stays in place; by default, the middle does. */
  private zoom(factor: number, around?: MouseEvent): void {
    const frame = this.frame.getBoundingClientRect();
    const x = around ? around.clientX - frame.left : frame.width / 2;
    const y = around ? around.clientY - frame.top : frame.height / 2;
    const scale = Math.min(Math.max(this.scale * factor, this.fittingScale() / 2), 8);
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan((this.x - x) * growth, (this.y - y) * growth);
  }
}
