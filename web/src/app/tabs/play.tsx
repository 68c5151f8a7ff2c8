import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { nameIn } from "../../explorer/data";
import { shape } from "../../explorer/dom";
import { AMBER, Figure, halo } from "../../explorer/figure";
import type { Box } from "../../explorer/viewport";
import { Button, Segments } from "../controls";
import { Verdict } from "../parts";
import type { Game, Part, Picture, Scene } from "../screen";
import { cellBox, SceneView, Stage } from "../stage";
import { usePage, usePuzzle, useRemembered } from "../state";
import { Tab, useAsked } from "./tab";

/** A larger graph is no use to play on. */
const MOST_STATES_DRAWN = 300;

function trail(svg: SVGSVGElement, picture: Picture, { start, made }: Game): Box | undefined {
  if (!picture.maze) return new Figure(svg, picture).mark({ from: start, moves: made });
  const cells = [start, ...made.map(({ to }) => to)].map((state) => cellBox(picture, state) as Box);
  const points = cells.map(({ x, y, width }) => [x + width / 2, y + width / 2]).join(" ");
  const look = { fill: "none", stroke: AMBER, "stroke-width": picture.maze.side / 3, "stroke-linecap": "round" };
  svg.append(shape("polyline", { points, ...look }), halo(cells[cells.length - 1]));
  return cells.at(-1);
}

/** A tap on a piece moves it. Where it can go several ways, a second tap tells which. */
function Board({ game, scene, make }: { game: Game; scene: Scene; make: (index: number) => void }): VNode {
  const [picked, setPicked] = useState<{ cell: number; state: string }>();
  const [rows, columns] = game.grid ?? [0, 0];
  const first = picked?.state === game.state ? picked.cell : undefined;
  const changing = (...cells: number[]): number[] =>
    game.moves.flatMap((move, index) => (cells.every((cell) => move.cells.includes(cell)) ? [index] : []));
  const tap = (cell: number): void => {
    const both = first === undefined ? [] : changing(first, cell);
    const ways = both.length === 1 ? both : changing(cell);
    setPicked(ways.length > 1 ? { cell, state: game.state } : undefined);
    if (ways.length === 1) make(ways[0]);
  };
  const hinted = game.hint === null ? [] : game.moves[game.hint].cells;
  const [width, height] = scene.size;
  return (
    <div class="board">
      <SceneView scene={scene} />
      <svg class="cells" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
        {Array.from({ length: rows * columns }, (_, cell) => (
          // biome-ignore lint/a11y/noStaticElementInteractions: the keyboard has the list of moves
          <rect
            class={cell === first || hinted.includes(cell) ? "picked" : undefined}
            x={((cell % columns) * width) / columns}
            y={(Math.floor(cell / columns) * height) / rows}
            width={width / columns}
            height={height / rows}
            onClick={() => tap(cell)}
          />
        ))}
      </svg>
    </div>
  );
}

export function PlayTab(): VNode {
  const { say, change } = usePage();
  const { identity, about } = usePuzzle();
  const [moves, setMoves] = useRemembered<number[]>(`game ${identity}`, []);
  const [hint, setHint] = useState(false);
  const [view, setView] = useRemembered("game view", "scene");
  const asked = useAsked<Game>("solve", { for: "play", moves, hint });
  const canDraw = about !== undefined && (about.isMaze || (about.stateCount ?? Infinity) <= MOST_STATES_DRAWN);
  const isDrawn = canDraw && (!about.scene || view === "graph");
  const drawn = useAsked<Part[]>("export", isDrawn ? { for: "result" } : undefined, [], { highlight: "none" });
  const picture = drawn.isCurrent ? (drawn.good?.answer[0] as Picture) : undefined;
  const go = (to: number[]): void => {
    setHint(false);
    setMoves(to);
  };
  // The moves on the screen are those of the last answer.
  const make = (index: number): void => void (index >= 0 && asked.isCurrent && go([...moves, index]));

  const list = useRef<HTMLDivElement>(null);
  const hadFocus = useRef(false);
  useLayoutEffect(() => {
    if (hadFocus.current && document.activeElement === document.body)
      list.current?.parentElement?.querySelector<HTMLElement>(".moves button, .undo")?.focus({ preventScroll: true });
    hadFocus.current = false;
  }, [asked.good]);

  const show = (game: Game): VNode => {
    const nameOf = (state: string, label: string): string => (picture && nameIn(picture, state)) ?? label;
    const fields = game.fields.flatMap(([name, value]) => [<dt>{name}</dt>, <dd>{value}</dd>]);
    return (
      <div class="split">
        <div class="canvas">
          {canDraw && about.scene && (
            <Segments
              value={view}
              set={setView}
              choices={["scene", "graph"].map((name) => ({ name, label: say(`view=${name}`) }))}
            />
          )}
          {picture ? (
            <Stage
              picture={picture}
              mark={(svg) => trail(svg, picture, game)}
              marks={game}
              onTap={(state) => make(game.moves.findIndex(({ to }) => to === state))}
            />
          ) : game.scene ? (
            <Board game={game} scene={game.scene} make={make} />
          ) : (
            <dl class="state">{fields}</dl>
          )}
        </div>
        <aside>
          <Verdict tone={game.tone} name={game.message} />
          <h3>{say("now", nameOf(game.state, game.label))}</h3>
          <div class="moves" ref={list}>
            {game.moves.map(({ words, to, label }, index) => (
              <Button
                class={index === game.hint ? "hinted" : ""}
                onClick={() => {
                  hadFocus.current = true;
                  make(index);
                }}
              >
                <span>{words}</span>
                {!game.grid && <b>{nameOf(to, label)}</b>}
              </Button>
            ))}
          </div>
          <div class="row">
            <Button class="undo" isIdle={moves.length === 0} onClick={() => go(moves.slice(0, -1))}>
              {say("undo")}
            </Button>
            <Button isIdle={game.moves.length === 0} onClick={() => setHint(true)}>
              {say("hint")}
            </Button>
            <Button isIdle={moves.length === 0} onClick={() => go([])}>
              {say("restart")}
            </Button>
            <Button onClick={() => change({ tab: "solve" })}>{say("showAnswer")}</Button>
          </div>
          {(picture || game.grid) && <p class="notice">{say(picture ? "tapToMove" : "tapPiece")}</p>}
          <ol class="made">
            {game.made.map(({ words }) => (
              <li>{words}</li>
            ))}
          </ol>
        </aside>
      </div>
    );
  };
  return <Tab asked={asked} show={show} />;
}
