import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { nameIn } from "../../explorer/data";
import { halo } from "../../explorer/figure";
import { Button } from "../controls";
import { adapted, ownFields } from "../fields";
import { Rows } from "../parts";
import type { Part, Picture, Table } from "../screen";
import { cellBox, Stage } from "../stage";
import { usePage, usePuzzle } from "../state";
import { Tab, useAsked } from "./tab";

function Tappable({ picture, legend }: { picture: Picture; legend?: Table }): VNode {
  const { say, change } = usePage();
  const [tapped, setTapped] = useState<{ state?: string; svg: string }>();
  const state = tapped?.svg === picture.svg ? tapped.state : undefined;
  const mark = (svg: SVGSVGElement): undefined => {
    if (state === undefined) return;
    const node = svg.querySelector<SVGGElement>(`#node${picture.nodes.indexOf(state)}`);
    const box = cellBox(picture, state) ?? node?.getBBox();
    if (box) svg.append(halo(box));
  };
  const choose = (end: string) => (): void => {
    change({ [end]: state });
    setTapped(undefined);
  };
  return (
    <>
      <Stage picture={picture} mark={mark} marks={state} onTap={(state) => setTapped({ state, svg: picture.svg })} />
      {state !== undefined && (
        <div class="tapped row">
          <b>{nameIn(picture, state) ?? state}</b>
          <Button onClick={choose("start")}>{say("startHere")}</Button>
          <Button onClick={choose("goal")}>{say("goalHere")}</Button>
        </div>
      )}
      {legend && (
        <details class="key">
          <summary>{legend.caption}</summary>
          <Rows table={{ ...legend, caption: "" }} />
        </details>
      )}
    </>
  );
}

export function FigureTab(): VNode {
  const { catalog, say } = usePage();
  const { title, about } = usePuzzle();
  const fields = adapted(
    ownFields(catalog, "export").filter(({ section }) => section !== "tables"),
    { fit: { preset: "on" }, title: { preset: title }, pictures: { isFirst: about?.scene !== null } },
  );
  const asked = useAsked<Part[]>("export", { for: "result" }, fields);
  return (
    <Tab
      asked={asked}
      fields={fields}
      show={([picture, legend]) => <Tappable picture={picture as Picture} legend={legend as Table | undefined} />}
      downloads={["png", "svg", "docx"]}
      others={[
        "pdf",
        { format: "html", label: say("explorer") },
        "xlsx",
        "csv",
        "tikz",
        "dot",
        "mermaid",
        "json",
        "graphml",
      ]}
      ending="--format svg"
    />
  );
}
