import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { pointIn, shape } from "../explorer/dom";
import { apart, boatIn, landings, type Meaning, type Point, pieceAt, slideMeaning, tapMeaning } from "./handling";
import { useEvent } from "./hooks";
import type { Piece, Position, Scene } from "./protocol";

const MOVE_MILLISECONDS = 380;
/** In pixels. A shorter drag is a tap. */
const LEAST_SLIDE = 24;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const prefersStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

type Shown = { kind: string; at: Point };

/** Those in hand stand in the boat, if there is one. */
function centresOf(scene: Scene, held: Piece[]): Point[] {
  const boat = boatIn(scene);
  return scene.pieces.map((piece) => {
    const seat = held.indexOf(piece);
    if (!boat || seat < 0) return piece.centre;
    const across = ((seat - (held.length - 1) / 2) * boat.size[0] * 0.9) / Math.max(held.length, 2);
    return [boat.centre[0] + across, boat.centre[1] + (boat.size[1] / 2 - piece.size[1]) / 2];
  });
}

/** Where each piece was before. Pieces of a kind are alike, so those that have stayed are paired first. */
function origins(before: Shown[], now: Shown[]): Point[] {
  const pairs = now.flatMap((own, index) =>
    before.filter(({ kind }) => kind === own.kind).map((old) => ({ index, old, length: apart(old.at, own.at) })),
  );
  const found: Shown[] = [];
  for (const { index, old } of pairs.sort((a, b) => a.length - b.length))
    if (!found[index] && !found.includes(old)) found[index] = old;
  return now.map((own, index) => (found[index] ?? own).at);
}

export interface Playing {
  /** Without it, the scene is only to look at. */
  make?: (index: number) => void;
  hinted?: number | null;
}

/** A state's picture, whose pieces glide to their places. */
export function SceneView({ position, scene, make, hinted }: Playing & { position: Position; scene: Scene }): VNode {
  const canvas = useRef<SVGSVGElement>(null);
  const shown = useRef<Shown[]>([]);
  const pressed = useRef<{ event: PointerEvent; piece?: Piece }>(null);
  const [hand, setHand] = useState({ scene, held: [] as Piece[] });
  const held = hand.scene === scene ? hand.held : [];
  const centres = centresOf(scene, held);
  useLayoutEffect(() => {
    const svg = canvas.current as SVGSVGElement;
    // The engine's own markup, in which users' text is escaped.
    svg.innerHTML = scene.shapes;
    const ring = ([x, y]: Point, [width, height]: Point, look: string): SVGElement =>
      shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 3, class: look });
    const now = scene.pieces.map(({ kind }, index) => ({ kind, at: centres[index] }));
    const from = origins(shown.current, now);
    shown.current = now;
    for (const [index, piece] of scene.pieces.entries()) {
      const group = Object.assign(shape("g", { class: "piece", "data-kind": piece.kind }), { innerHTML: piece.shapes });
      const [first, last] = [from[index], centres[index]].map(
        ([x, y]) => `translate(${x - piece.centre[0]}px, ${y - piece.centre[1]}px)`,
      );
      if (held.includes(piece) && !boatIn(scene)) group.append(ring(piece.centre, piece.size, "held"));
      group.style.transform = last;
      svg.append(group);
      if (first !== last && !prefersStillness())
        group.animate({ transform: [first, last] }, { duration: MOVE_MILLISECONDS, easing: "ease-in-out" });
    }
    if (!boatIn(scene)) svg.append(...landings(position, held).map(({ at, size }) => ring(at, size, "landing")));
    for (const { kind, from } of position.moves[hinted ?? -1]?.shifts ?? [])
      svg.append(ring(from, (scene.pieces.find((piece) => piece.kind === kind) as Piece).size, "held"));
  }, [scene, hand, hinted]);

  const act = (meaning: Meaning | undefined): void => {
    if (!meaning || !make) return;
    if (Array.isArray(meaning)) setHand({ scene, held: meaning });
    else make(position.moves.indexOf(meaning));
  };
  useEvent("keydown", (event: KeyboardEvent) => {
    const isInField = (event.target as Element).closest("input, select, textarea");
    if (!make || !position.isBoard || !ARROWS[event.key] || isInField) return;
    event.preventDefault();
    act(slideMeaning(position, held[0], ARROWS[event.key]));
  });
  const slid = (event: MouseEvent): Point | undefined => {
    const { x, y } = pressed.current?.event ?? event;
    const way: Point = [event.x - x, event.y - y];
    return Math.hypot(...way) >= LEAST_SLIDE ? way : undefined;
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard has the list of moves
    <svg
      ref={canvas}
      class={`scene once${make ? " played" : ""}${position.isBoard ? " board" : ""}${boatIn(scene) ? " river" : ""}`}
      viewBox={`0 0 ${scene.size.join(" ")}`}
      role="img"
      aria-label={position.label}
      stroke-linejoin="round"
      onPointerDown={(event) => {
        pressed.current = { event, piece: pieceAt(scene, centres, pointIn(event)) };
      }}
      onPointerUp={(event) => {
        const way = slid(event);
        if (way) act(slideMeaning(position, pressed.current?.piece, way));
      }}
      onClick={(event) =>
        slid(event) || act(tapMeaning(position, scene, held, pointIn(event), pieceAt(scene, centres, pointIn(event))))
      }
    />
  );
}
