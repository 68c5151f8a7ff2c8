/**
 * @typedef {{ words: string, cost: number, to: number }} Move
 * @typedef {object} State
 * @property {string} label
 * @property {string} values Its fields' values, with commas.
 * @property {boolean} goal
 * @property {string | null} reason Why it is unsafe.
 * @property {[string, string][]} fields
 * @property {number | null} distance
 * @property {Move[] | null} moves Null where they were left off the page.
 * @typedef {object} Data
 * @property {State[]} states State 0 is the start.
 * @property {(number | null)[]} nodes The state that each node of the figure shows.
 * @property {[number, number][]} edges The two nodes that each arrow joins.
 * @property {{ name: string, states: number[] }[]} solutions
 * @property {string} note
 * @property {{ size: number[], shapes: string[], scenes: number[][] }} art
 * @property {Record<string, string>} words
 */

const SVG = "http://www.w3.org/2000/svg";

/** The drawn graph: finds states in it, marks a trail on it, and saves it. */
export class Figure {
  /**
   * @param {SVGSVGElement} svg
   * @param {Data} data
   */
  constructor(svg, data) {
    this.svg = svg;
    this.data = data;
    this.printedSize = ["width", "height"].map((name) => [name, svg.getAttribute(name) ?? ""]);
    this.trail = document.createElementNS(SVG, "g");
    this.trail.id = "trail";
    svg.querySelector("rect")?.after(this.trail);
    /** @type {Map<string, number>} The arrow that joins two states. */
    this.arrows = new Map();
    data.nodes.forEach((state, node) => {
      const isUnsafe =
        state === null ? this.part("node", node).querySelector("title") : data.states[state].reason !== null;
      if (isUnsafe) this.part("node", node).classList.add("to-unsafe");
    });
    data.edges.forEach(([from, to], edge) => {
      const ends = [data.nodes[from], data.nodes[to]];
      this.arrows.set(ends.join(), edge);
      const back = ends.reverse().join();
      if (!this.arrows.has(back)) this.arrows.set(back, edge);
      if (this.part("node", to).classList.contains("to-unsafe")) this.part("edge", edge).classList.add("to-unsafe");
    });
  }

  /** @type {(kind: "node" | "edge", index: number) => SVGGElement} */
  part(kind, index) {
    return /** @type {SVGGElement} */ (this.svg.getElementById(kind + index));
  }

  /**
   * Marks the states walked through, and returns the box of the last if it is drawn.
   * @param {number[]} walk
   * @param {number} [tapped] Which of a repeated state's nodes is meant.
   */
  mark(walk, tapped) {
    const marks = [];
    let node = this.data.nodes.indexOf(walk[0]);
    for (let step = 1; step < walk.length; step++) {
      const edge = this.arrows.get([walk[step - 1], walk[step]].join());
      const ends = edge === undefined ? [] : this.data.edges[edge];
      node = ends.find((end) => this.data.nodes[end] === walk[step]) ?? this.data.nodes.indexOf(walk[step]);
      const shaft = edge === undefined ? null : this.part("edge", edge).querySelector("path");
      if (shaft) marks.push(shape("path", { d: shaft.getAttribute("d") ?? "", class: "passed" }));
    }
    node = tapped ?? node;
    const box = node < 0 ? null : this.part("node", node).getBBox();
    if (box?.width) {
      const { x, y, width, height } = box;
      marks.push(shape("rect", { x: x - 5, y: y - 5, width: width + 10, height: height + 10, rx: 9, class: "here" }));
    }
    this.trail.replaceChildren(...marks);
    return box?.width ? box : null;
  }

  /** Saves the figure as it is shown, without the trail. */
  save() {
    const copy = /** @type {SVGSVGElement} */ (this.svg.cloneNode(true));
    const hidden = this.svg.classList.contains("hide-unsafe") ? ", .to-unsafe" : "";
    for (const part of copy.querySelectorAll(`#trail${hidden}`)) part.remove();
    for (const [name, value] of this.printedSize) copy.setAttribute(name, value);
    copy.removeAttribute("style");
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" }));
    link.download = `${decodeURIComponent(location.pathname).replace(/^.*\/|\.\w+$/g, "") || "figure"}.svg`;
    link.click();
  }
}

/** @type {(name: string, attributes: Record<string, string | number>) => Element} */
function shape(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}
