import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { parseSvg } from "../explorer/dom";
import { type Box, type OnTap, Viewport } from "../explorer/viewport";
import { cellOf, type Picture, type Scene } from "./screen";
import { usePage } from "./state";

/** The box of a state's cell, in a maze. */
export function cellBox({ maze }: Picture, state: string): Box | undefined {
  const [row, column] = cellOf(state);
  if (!maze) return undefined;
  return { x: maze.x + column * maze.side, y: maze.y + row * maze.side, width: maze.side, height: maze.side };
}

function stateAt({ maze, nodes }: Picture, ...[target, at]: Parameters<OnTap>): string | undefined {
  if (!maze) return nodes[Number(target.closest(".node")?.id.replace("node", ""))] ?? undefined;
  const [row, column] = [at.y - maze.y, at.x - maze.x].map((offset) => Math.floor(offset / maze.side));
  return row >= 0 && column >= 0 && row < maze.rows && column < maze.columns ? `(${row},${column})` : undefined;
}

interface Props {
  picture: Picture;
  /** The state is undefined for a tap beside them all. */
  onTap?: (state: string | undefined) => void;
  /** Adds marks to a fresh copy whenever `marks` changes, and returns what should be in view. */
  mark?: (svg: SVGSVGElement) => Box | undefined;
  marks?: unknown;
  /** The least scale at which that is shown. */
  legible?: number;
}

/** A figure to pan, zoom and tap. */
export function Stage(props: Props): VNode {
  const { say, lang } = usePage();
  const [stage, viewport, latest] = [useRef<HTMLDivElement>(null), useRef<Viewport>(null), useRef(props)];
  latest.current = props;
  useLayoutEffect(() => {
    const words = { graph: say("graph"), zoomIn: say("zoomIn"), zoomOut: say("zoomOut"), fit: say("whole") };
    const tap: OnTap = (...where) => latest.current.onTap?.(stateAt(latest.current.picture, ...where));
    viewport.current = new Viewport(stage.current as HTMLElement, words, tap);
  }, [lang]);
  useLayoutEffect(() => {
    const svg = parseSvg(props.picture.svg);
    viewport.current?.show(svg, true);
    const box = props.mark?.(svg);
    if (box) viewport.current?.reveal(box, props.legible);
  }, [props.picture.svg, props.marks, lang]);
  return <div ref={stage} class="stage" />;
}

/** The engine's own markup, in which users' text is escaped. */
function useMarkup<Frame extends Element>(markup: string, fill: (frame: Frame) => void): { current: Frame | null } {
  const frame = useRef<Frame>(null);
  useLayoutEffect(() => fill(frame.current as Frame), [markup]);
  return frame;
}

/** A figure that scrolls with the text around it. */
export function Still({ picture: { svg } }: { picture: Picture }): VNode {
  return <div class="still" ref={useMarkup<HTMLDivElement>(svg, (frame) => frame.replaceChildren(parseSvg(svg)))} />;
}

export function SceneView({ scene: { size, shapes } }: { scene: Scene }): VNode {
  const frame = useMarkup<SVGSVGElement>(shapes, (svg) => {
    svg.innerHTML = shapes;
  });
  return <svg ref={frame} class="scene" viewBox={`0 0 ${size.join(" ")}`} aria-hidden="true" stroke-linejoin="round" />;
}
