import type { Drawn } from "./data";
import { shape } from "./dom";
import type { Box } from "./viewport";

export const AMBER = "#ffb020";

interface Walk<Id> {
  from: Id;
  moves: { action: string; to: Id }[];
}

export function halo({ x, y, width, height }: Box): SVGElement {
  const frame = { x: x - 5, y: y - 5, width: width + 10, height: height + 10, rx: 9 };
  return shape("rect", {
    ...frame,
    class: "here",
    fill: AMBER,
    "fill-opacity": 0.45,
    stroke: "#e07b00",
    "stroke-width": 2.5,
  });
}

/** The drawn graph: marks walks on it, and saves it. */
export class Figure<Id = number> {
  private readonly trail = shape("g", { id: "trail", "pointer-events": "none" });
  /** An arrow and the node that it leads to, by a state and an action or, failing that, by two states. */
  private readonly arrows = new Map<string, [number, number]>();

  constructor(
    readonly svg: SVGSVGElement,
    readonly drawn: Drawn<Id>,
  ) {
    svg.querySelector("rect")?.after(this.trail);
    const { nodes, edges } = drawn;
    edges.forEach(([from, to, [action, back]], edge) => {
      this.arrows.set(`${nodes[from]}:${action}`, [edge, to]);
      this.arrows.set(back === undefined ? `${nodes[to]}>${nodes[from]}` : `${nodes[to]}:${back}`, [edge, from]);
    });
  }

  private part(kind: "node" | "edge", index: number): SVGGElement | null {
    return this.svg.querySelector(`#${kind}${index}`);
  }

  /** Adds a band under each arrow of the walk, and returns the node at which it ends. */
  private follow(walk: Walk<Id>, look: { class: string; opacity: number }): number {
    let [state, node] = [walk.from, this.drawn.nodes.indexOf(walk.from)];
    for (const move of walk.moves) {
      const arrow = this.arrows.get(`${state}:${move.action}`) ?? this.arrows.get(`${state}>${move.to}`);
      [state, node] = [move.to, arrow?.[1] ?? this.drawn.nodes.indexOf(move.to)];
      const d = arrow && this.part("edge", arrow[0])?.querySelector("path")?.getAttribute("d");
      if (d)
        this.trail.append(
          shape("path", { d, ...look, fill: "none", stroke: AMBER, "stroke-width": 10, "stroke-linecap": "round" }),
        );
    }
    return node;
  }

  /** Returns the box of the walk's last state, if it is drawn. `tapped` picks among a repeated state's nodes. */
  mark(walk: Walk<Id>, solution?: Walk<Id>, tapped?: number): DOMRect | undefined {
    this.trail.replaceChildren();
    if (solution) this.follow(solution, { class: "chosen", opacity: 0.22 });
    const last = this.follow(walk, { class: "passed", opacity: 0.4 });
    const box = this.part("node", tapped ?? last)?.getBBox();
    if (!box?.width) return undefined;
    this.trail.append(halo(box));
    return box;
  }

  /** The figure with its chosen solution, or the game so far. */
  markup(): string {
    const copy = this.svg.cloneNode(true) as SVGSVGElement;
    copy.querySelector(".here")?.remove();
    for (const band of copy.querySelectorAll(".chosen")) band.setAttribute("opacity", "0.4");
    copy.removeAttribute("style");
    return new XMLSerializer().serializeToString(copy);
  }
}
