// What a tap or a slide on a scene means. It knows no puzzle: only which pieces each open move shifts.

import type { Move, Piece, Position, Scene, Shift } from "./protocol";

export type Point = [number, number];
/** A move to make, or the pieces that are now in hand. */
export type Meaning = Move | Piece[];

/** The piece that others are put into, and that is tapped to send them. */
export const boatIn = ({ pieces }: Scene): Piece | undefined => pieces.find(({ kind }) => kind === "boat");

export const apart = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
const outside = (at: Point, centre: Point, size: Point): number =>
  Math.hypot(...[0, 1].map((axis) => Math.max(Math.abs(at[axis] - centre[axis]) - size[axis] / 2, 0)));

/** On a board, a piece of several cells lies between the cell that it leaves and the one that it enters. */
const passes = ({ from, to }: Shift, { centre }: Piece): boolean =>
  apart(from, centre) + apart(centre, to) - apart(from, to) < 1;

const shiftsOf = (move: Move, piece: Piece, { isBoard }: Position): Shift[] =>
  move.shifts.filter((shift) => shift.kind === piece.kind && (!isBoard || passes(shift, piece)));

/** The moves that take all of these pieces along. */
const taking = (position: Position, held: Piece[]): Move[] =>
  position.moves.filter((move) =>
    held.every(
      (piece) => shiftsOf(move, piece, position).length >= held.filter(({ kind }) => kind === piece.kind).length,
    ),
  );

/** Where the last piece in hand can be put, each place with its move. */
export function landings(position: Position, held: Piece[]): { at: Point; size: Point; move: Move }[] {
  const last = held.at(-1);
  if (!last) return [];
  return taking(position, held).flatMap((move) =>
    shiftsOf(move, last, position).map(({ to }) => ({ at: to, size: last.size, move })),
  );
}

/** The one that takes the fewest other pieces along, if only one does. */
function plainest(moves: Move[]): Move | undefined {
  const fewest = Math.min(...moves.map(({ shifts }) => shifts.length));
  const [move, other] = new Set(moves.filter(({ shifts }) => shifts.length === fewest));
  return other ? undefined : move;
}

/** `centres` tell where the scene's pieces are shown. */
export function pieceAt(scene: Scene, centres: Point[], at: Point): Piece | undefined {
  const distances = scene.pieces.map(
    ({ size }, index) => outside(at, centres[index], size) + apart(at, centres[index]) / 100,
  );
  const least = Math.min(...distances);
  return least < scene.size[1] / 12 ? scene.pieces[distances.indexOf(least)] : undefined;
}

export function tapMeaning(position: Position, scene: Scene, held: Piece[], at: Point, tapped?: Piece): Meaning {
  const places = landings(position, held).sort((a, b) => apart(a.at, at) - apart(b.at, at));
  const [nearest] = places;
  const put = plainest(places.filter((other) => apart(other.at, nearest.at) < 1).map(({ move }) => move));
  if (tapped && tapped === boatIn(scene)) return plainest(taking(position, held)) ?? held;
  if (put && !boatIn(scene) && outside(at, nearest.at, nearest.size) === 0) return put;
  if (tapped && held.includes(tapped)) return held.filter((piece) => piece !== tapped);
  if (tapped && !position.isBoard && taking(position, [...held, tapped]).length > 0) return [...held, tapped];
  if (put && !position.isBoard && Math.abs(nearest.at[0] - at[0]) < scene.size[0] / 8) return put;
  const ways = tapped ? taking(position, [tapped]) : [];
  if (position.isBoard && ways.length === 1) return ways[0];
  return tapped && ways.length > 0 ? [tapped] : [];
}

/** The one move that slides this piece, or any piece, in this direction. */
export function slideMeaning(position: Position, piece: Piece | undefined, way: Point): Move | undefined {
  const axis = Math.abs(way[0]) > Math.abs(way[1]) ? 0 : 1;
  const goesThatWay = ({ from, to }: Shift): boolean => (to[axis] - from[axis]) * Math.sign(way[axis]) > 1;
  const [move, other] = taking(position, piece ? [piece] : []).filter(({ shifts }) => shifts.some(goesThatWay));
  return position.isBoard && !other ? move : undefined;
}
