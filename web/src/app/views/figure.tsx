import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { nameIn } from "../../explorer/data";
import { halo } from "../../explorer/figure";
import { Button, Cross } from "../controls";
import { ownFields } from "../fields";
import { useEditing } from "../own";
import { change, say } from "../page";
import { Rows, Terms, Verdict } from "../parts";
import type { Picture, Position, Rows as Table } from "../protocol";
import { useAsked, usePuzzle } from "../puzzle";
import { SceneView } from "../scene";
import { cellBox, nodeBox, Stage, Still } from "../stage";
import { View } from "../view";
import { Moves } from "../walk";

/** A board with more states shows those near its start, since all of them would be dots. */
const MOST_BOARDS = 100;
const DEPTH_OF_BOARDS = "3";

interface Props {
  tapped: string;
  picture: Picture;
  show: (state: string | undefined) => void;
}

/** All about a state, and what can be done with it. */
function Card({ tapped, picture, show }: Props): VNode | null {
  const { about } = usePuzzle();
  const { answer: position, error } = useAsked<Position>("solve", { for: "state", state: tapped });
  if (!position || error) return null;
  const { state, label, scene, isBoard, tone, message, moves } = position;
  const isStart = state === about?.start;
  return (
    <section class="tapped">
      <div class="row">
        <h2>{nameIn(picture, tapped) ?? label}</h2>
        <Cross onClick={() => show(undefined)} />
      </div>
      {scene && <SceneView position={position} scene={scene} />}
      {!isBoard && about?.nodes.length === 0 && <Terms terms={position.fields} />}
      {message && <Verdict tone={tone} name={message} />}
      <Moves position={position} make={(index) => show(moves[index].to)} />
      <div class="row">
        {tone !== "bad" && !isStart && (
          <Button onClick={() => change({ start: state })}>{say("Start here", "设为初始状态")}</Button>
        )}
        {tone !== "bad" && tone !== "good" && !isStart && (
          <Button onClick={() => change({ goal: state })}>{say("Make it the goal", "设为目标状态")}</Button>
        )}
        {tone === "plain" && moves.length > 0 && (
          <Button onClick={() => change({ tab: "play", ...(!isStart && { start: state }) })}>
            {say("Play from here", "从这里试玩")}
          </Button>
        )}
      </div>
    </section>
  );
}

export function FigureView(): VNode {
  const { about, identity } = usePuzzle();
  const editing = useEditing();
  const isVast = about?.board && (about.stateCount ?? Infinity) > MOST_BOARDS;
  const fields = ownFields("export", {
    fit: { preset: "on" },
    pictures: { isFirst: about?.hasScenes, preset: about?.board ? "on" : undefined },
    depth: { isCounted: true, ...(isVast && { isFirst: true, preset: DEPTH_OF_BOARDS }) },
  }).filter(({ heading }) => heading !== "tables");
  const asked = useAsked<[Picture, Table?]>("export", { for: "result" }, fields);
  const [state, show] = useState<string>();
  useLayoutEffect(() => show(undefined), [identity]);
  const mark = (svg: SVGSVGElement, picture: Picture): undefined => {
    const box = state !== undefined && (cellBox(picture, state) ?? nodeBox(svg, picture.nodes.indexOf(state)));
    if (box) svg.append(halo(box));
  };
  return (
    <View
      {...editing}
      asked={asked}
      offers={{}}
      show={([picture]) => (
        <>
          <Stage picture={picture} mark={mark} marks={state} onTap={show} />
          {state !== undefined && <Card tapped={state} picture={picture} show={show} />}
        </>
      )}
      beside={([picture]) => editing.canvas && <Still picture={picture} />}
      under={([, key]) =>
        key && (
          <details class="key">
            <summary>{key.caption}</summary>
            <Rows {...key} caption="" />
          </details>
        )
      }
    />
  );
}
