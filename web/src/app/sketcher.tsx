import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { pointIn } from "../explorer/dom";
import { Button, Input, replaced } from "./controls";
import { apart, type Point } from "./handling";
import { say } from "./page";
import type { Sketch, SketchEdge, SketchNode } from "./protocol";
import { HEIGHT, WIDTH } from "./sketch";

const RADIUS = 26;
/** A shorter drag is a tap. */
const LEAST_DRAG = 10;

type Chosen = { kind: "nodes" | "edges"; index: number };

/** A sketch's y points up, and the screen's down. */
const flipped = ([x, y]: Point): Point => [x, HEIGHT - y];

function freeName(nodes: SketchNode[]): string {
  const names = [..."ABCDEFHJKLMNPQRTUVWXYZ", ...nodes.map((_, index) => `N${index + 1}`)];
  return names.find((name) => nodes.every((node) => node.name !== name)) ?? "A";
}

/** An edge's path, and the place of its cost. It bends where another joins the same nodes. */
function course(from: Point, to: Point, bend: number): [string, Point] {
  const length = apart(from, to);
  if (length === 0) return [`M${from[0] - 14} ${from[1] - 22} a18 18 0 1 1 28 0`, [from[0], from[1] - 60]];
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const along = (share: number, away: number): Point => [
    from[0] + dx * length * share + dy * away,
    from[1] + dy * length * share - dx * away,
  ];
  const rim = ([x, y]: Point, sign: number): Point => [
    x + sign * dx * RADIUS + dy * bend * 0.2,
    y + sign * dy * RADIUS - dx * bend * 0.2,
  ];
  // Edges often cross at their middles.
  return [`M${rim(from, 1)} Q${along(0.5, bend)} ${rim(to, -1)}`, along(0.3, bend * 0.5 + 14)];
}

interface Props {
  sketch: Sketch;
  keep: (changes: Partial<Sketch>) => void;
}

/** The fields of the node or the edge that was tapped. */
function Details({
  sketch,
  keep,
  chosen: { kind, index },
  close,
}: Props & { chosen: Chosen; close: () => void }): VNode {
  const { nodes, edges } = sketch;
  const [node, edge] = [nodes[index], edges[index]];
  const setNode = (change: Partial<SketchNode>): void => {
    const others = change.isStart ? nodes.map((old) => ({ ...old, isStart: false })) : nodes;
    keep({ nodes: replaced(others, index, { ...node, ...change }) });
  };
  const setEdge = (change: Partial<SketchEdge>): void =>
    keep({ edges: replaced(edges, index, { ...edge, ...change }) });
  const [typed, setTyped] = useState<string>();
  const rename = (name: string): void => {
    setTyped(name);
    if (name.trim() && nodes.every((other) => other.name !== name.trim())) setNode({ name: name.trim() });
  };
  const remove = (): void => {
    const shifted = (end: number): number => (end > index ? end - 1 : end);
    const left = edges
      .filter(({ from, to }) => from !== index && to !== index)
      .map((old) => ({ ...old, from: shifted(old.from), to: shifted(old.to) }));
    keep(kind === "edges" ? { edges: replaced(edges, index) } : { nodes: replaced(nodes, index), edges: left });
    close();
  };
  const estimate = say("Estimate h", "估计值 h");
  return (
    <div class="details row">
      {kind === "nodes" ? (
        <>
          <Input
            aria-label={say("Name", "名称")}
            value={typed ?? node.name}
            set={rename}
            onBlur={() => setTyped(undefined)}
          />
          <Input aria-label={estimate} placeholder={estimate} value={node.h} set={(h) => setNode({ h })} />
          <Button aria-pressed={node.isStart} onClick={() => setNode({ isStart: !node.isStart })}>
            {say("Start", "起点")}
          </Button>
          <Button aria-pressed={node.isGoal} onClick={() => setNode({ isGoal: !node.isGoal })}>
            {say("Goal", "终点")}
          </Button>
        </>
      ) : (
        <>
          <label for="cost">{say("Cost", "代价")}</label>
          <Input id="cost" value={edge.cost} set={(cost) => setEdge({ cost })} />
          <Button aria-pressed={edge.isTwoWay} onClick={() => setEdge({ isTwoWay: !edge.isTwoWay })}>
            {say("Both ways", "双向")}
          </Button>
        </>
      )}
      <Button onClick={remove}>{say("Delete", "删除")}</Button>
    </div>
  );
}

/** A tap adds a node or chooses something. A drag from a node joins it to another, or moves it. */
export function Sketcher({ sketch, keep }: Props): VNode {
  const { nodes, edges } = sketch;
  const [wanted, choose] = useState<Chosen>();
  const [drag, setDrag] = useState<{ began: Point; now: Point; edge?: string }>();
  const chosen = wanted && wanted.index < sketch[wanted.kind].length ? wanted : undefined;
  const centres = nodes.map(({ at }) => flipped(at as Point));
  const nodeAt = (point: Point): number => centres.findIndex((centre) => apart(centre, point) <= RADIUS * 1.3);
  const onCanvas = ([x, y]: Point): Point => {
    const within = (length: number, room: number): number =>
      Math.round(Math.min(Math.max(length, RADIUS), room - RADIUS));
    return flipped([within(x, WIDTH), within(y, HEIGHT)]);
  };
  const from = drag ? nodeAt(drag.began) : -1;
  const press = (event: PointerEvent): void => {
    const at = pointIn(event);
    setDrag({ began: at, now: at, edge: (event.target as Element).closest<SVGElement>("[data-edge]")?.dataset.edge });
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  };
  const release = (event: PointerEvent): void => {
    if (!drag) return;
    setDrag(undefined);
    const at = pointIn(event);
    const [to, isTap] = [nodeAt(at), apart(drag.began, at) < LEAST_DRAG];
    if (from >= 0 && isTap) choose({ kind: "nodes", index: from });
    else if (from >= 0 && to >= 0 && to !== from) {
      // A graph's edges are usually all of one kind.
      keep({ edges: [...edges, { from, to, cost: "1", isTwoWay: edges.at(-1)?.isTwoWay ?? false }] });
      choose({ kind: "edges", index: edges.length });
      if (event.pointerType === "mouse")
        requestAnimationFrame(() => document.querySelector<HTMLInputElement>("#cost")?.select());
    } else if (from >= 0) keep({ nodes: replaced(nodes, from, { ...nodes[from], at: onCanvas(at) }) });
    else if (drag.edge) choose({ kind: "edges", index: Number(drag.edge) });
    else if (isTap) {
      const added = { name: freeName(nodes), at: onCanvas(at), h: "", isStart: nodes.length === 0, isGoal: false };
      keep({ nodes: [...nodes, added] });
      choose({ kind: "nodes", index: nodes.length });
    }
  };
  const look = (kind: string, index: number): string =>
    chosen?.kind === kind && chosen.index === index ? "chosen" : "";
  const edge = ({ from, to, cost, isTwoWay }: SketchEdge, index: number): VNode => {
    const twins = edges.filter((other) => [other.from, other.to].sort().join() === [from, to].sort().join());
    const before = edges.slice(0, index).filter((other) => other.from === from && other.to === to).length;
    const [d, [x, y]] = course(centres[from], centres[to], twins.length > 1 ? 40 * (before + 1) : 0);
    return (
      <g data-edge={index} class={look("edges", index)}>
        <path class="grip" d={d} />
        <path d={d} marker-end={isTwoWay ? undefined : "url(#head)"} />
        <text x={x} y={y}>
          {cost}
        </text>
      </g>
    );
  };
  const node = ({ name, h, isStart, isGoal }: SketchNode, index: number): VNode => (
    <g
      class={`${look("nodes", index)} ${isStart ? "start" : ""} ${isGoal ? "goal" : ""}`}
      transform={`translate(${centres[index]})`}
    >
      <circle r={RADIUS} />
      <text>{name}</text>
      {h && <text y={RADIUS + 14}>h = {h}</text>}
    </g>
  );
  const advice = say(
    "Tap to add a node. Drag from one node to another for an edge, or elsewhere to move it. Tap either to change it.",
    "点空白处添加节点；从一个节点拖到另一个节点添加边，拖到空白处则移动它；点节点或边可以修改。",
  );
  return (
    <div class="sketcher">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={advice}
        onPointerDown={press}
        onPointerMove={(event) => drag && setDrag({ ...drag, now: pointIn(event) })}
        onPointerUp={release}
      >
        <marker id="head" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="7" markerHeight="7" orient="auto">
          <path d="M0 0L10 5L0 10z" />
        </marker>
        <rect width={WIDTH} height={HEIGHT} />
        {edges.map(edge)}
        {from >= 0 && <path class="dragged" d={`M${centres[from]} L${drag?.now}`} />}
        {nodes.map(node)}
      </svg>
      {chosen ? (
        <Details key={JSON.stringify(chosen)} {...{ sketch, keep, chosen }} close={() => choose(undefined)} />
      ) : (
        <p class="details notice">{advice}</p>
      )}
    </div>
  );
}
