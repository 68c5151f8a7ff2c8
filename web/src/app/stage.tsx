import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { fitLegend, parseSvg } from "../explorer/dom";
import { type Box, type OnTap, Viewport } from "../explorer/viewport";
import { page, say } from "./page";
import type { Picture } from "./protocol";

/** Text on a screen is legible down to this scale. */
const LEGIBLE = 0.55;

/** The row and the column in a maze's state. */
export const cellOf = (state: string): number[] => state.match(/\d+/g)?.map(Number) ?? [];

/** The box around the nodes that are drawn. */
function nodesBox(svg: SVGSVGElement): Box {
  const boxes = [...svg.querySelectorAll<SVGGElement>(".node")].map((node) => node.getBBox());
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const [right, bottom] = [
    Math.max(...boxes.map((box) => box.x + box.width)),
    Math.max(...boxes.map((box) => box.y + box.height)),
  ];
  return boxes.length > 0 ? { x, y, width: right - x, height: bottom - y } : svg.viewBox.baseVal;
}

export const nodeBox = (svg: SVGSVGElement, node: number): Box | undefined =>
  svg.querySelector<SVGGElement>(`#node${node}`)?.getBBox();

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
  mark?: (svg: SVGSVGElement, picture: Picture) => Box | undefined;
  marks?: unknown;
  /** Whether the view keeps up with a figure that grows. */
  isGrowing?: boolean;
}

/** A figure to pan, zoom and tap. */
export function Stage(props: Props): VNode {
  const { lang } = page;
  const [stage, viewport, latest] = [useRef<HTMLDivElement>(null), useRef<Viewport>(null), useRef(props)];
  latest.current = props;
  useLayoutEffect(() => {
    const words = {
      graph: say("Figure. Arrow keys pan; + and − zoom; 0 fits", "图。方向键平移，+ 和 − 缩放，0 显示全图"),
      zoomIn: say("Zoom in", "放大"),
      zoomOut: say("Zoom out", "缩小"),
      fit: say("Whole", "全图"),
    };
    const tap: OnTap = (...where) => latest.current.onTap?.(stateAt(latest.current.picture, ...where));
    viewport.current = new Viewport(stage.current as HTMLElement, words, tap);
  }, [lang]);
  useLayoutEffect(() => {
    const svg = parseSvg(props.picture.svg);
    const view = viewport.current as Viewport;
    view.show(svg, true);
    const box = props.mark?.(svg, props.picture);
    if (box && props.isGrowing) {
      view.onResize = () => view.follow(nodesBox(svg), box, LEGIBLE);
      view.onResize();
    } else if (box) view.reveal(box);
  }, [props.picture.svg, props.marks, lang]);
  return <div ref={stage} class="stage" />;
}

/** A figure that scrolls with the text around it. */
export function Still({ picture }: { picture: Picture }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const svg = parseSvg(picture.svg);
    frame.current?.replaceChildren(svg);
    fitLegend(svg);
  }, [picture.svg]);
  return <div class="still" ref={frame} />;
}
