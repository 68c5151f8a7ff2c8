// A game or a solution, as far as it has got: as its scene, or as a trail on the graph.

import type { VNode } from "preact";
import { nameIn } from "../explorer/data";
import { shape } from "../explorer/dom";
import { AMBER, Figure, halo } from "../explorer/figure";
import type { Box } from "../explorer/viewport";
import { Button, Segments } from "./controls";
import { useRemembered } from "./hooks";
import { say } from "./page";
import { Terms, Verdict } from "./parts";
import type { Game, Picture, Position } from "./protocol";
import { useAsked, usePuzzle } from "./puzzle";
import { type Playing, SceneView } from "./scene";
import { cellBox, Stage } from "./stage";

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

/** The graph to walk on, unless the scene is shown, and the choice between them. */
export function useGround(): [Picture | undefined, VNode | false] {
  const { about } = usePuzzle();
  const [view, setView] = useRemembered("ground", "scene");
  const canDraw = about !== undefined && (about.isMaze || (about.stateCount ?? Infinity) <= MOST_STATES_DRAWN);
  const isDrawn = canDraw && (!about.hasScenes || view === "graph");
  const { current } = useAsked<Picture[]>("export", isDrawn && { for: "result" }, [], { highlight: "none" });
  const labels = { scene: say("Scene", "场景"), graph: say("Graph", "状态图") };
  return [current?.[0], canDraw && about.hasScenes && <Segments value={view} set={setView} labels={labels} />];
}

type Props = Playing & { picture?: Picture };

/** The moves from a state, as buttons. Where each leads has the name that it has in the picture. */
export function Moves({ position, picture, make, hinted }: Props & { position: Position }): VNode {
  return (
    <div class="moves once">
      {position.moves.map(({ words, to, label }, index) => (
        <Button class={index === hinted ? "hinted" : ""} onClick={() => make?.(index)}>
          <span>{words}</span>
          {!position.isBoard && <b>{(picture && nameIn(picture, to)) ?? label}</b>}
        </Button>
      ))}
    </div>
  );
}

export function Walk({ game, picture, ...playing }: Props & { game: Game }): VNode {
  const { now } = game;
  return (
    <>
      {picture ? (
        <Stage
          picture={picture}
          mark={(svg) => trail(svg, picture, game)}
          marks={game}
          onTap={(state) => playing.make?.(now.moves.findIndex(({ to }) => to === state))}
        />
      ) : now.scene ? (
        <div class="scenery">
          <SceneView position={now} scene={now.scene} {...playing} />
        </div>
      ) : (
        <Terms terms={now.fields} />
      )}
      {now.tone !== "plain" && (
        <div class="outcome">
          <Verdict tone={now.tone} name={now.message} />
        </div>
      )}
    </>
  );
}
