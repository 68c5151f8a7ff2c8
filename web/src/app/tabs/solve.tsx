import type { VNode } from "preact";
import { Counter } from "../controls";
import { type Field, isWhole } from "../fields";
import { Fields, Labelled } from "../form";
import { Verdict } from "../parts";
import type { Solution } from "../screen";
import { SceneView } from "../stage";
import { usePage, usePuzzle } from "../state";
import { Tab, useAsked } from "./tab";

const MOST_RANK = 1_000_000;

function Stages({ solution: { summary, stages, isCut } }: { solution: Solution }): VNode {
  const { say, settings } = usePage();
  const isDerived = Boolean(settings.derivation);
  return (
    <div class="scrolled">
      <Verdict tone={stages.length > 0 ? "good" : "bad"} name={summary} />
      <ol class={isDerived ? "stages derived" : "stages"}>
        {stages.map(({ heading, label, remarks, scene }) => (
          <li>
            <h3>{heading}</h3>
            {scene && <SceneView scene={scene} />}
            {isDerived ? (
              <dl>{remarks.flatMap(([name, text]) => [<dt>{name}</dt>, <dd>{text}</dd>])}</dl>
            ) : (
              <p>{label}</p>
            )}
          </li>
        ))}
      </ol>
      {isCut && <p class="notice">{say("solutionCut", stages.length - 1)}</p>}
    </div>
  );
}

export function SolveTab(): VNode {
  const { say, settings, change } = usePage();
  const { about } = usePuzzle();
  const rank = isWhole(settings.rank) ? Math.min(Math.max(Number(settings.rank), 1), MOST_RANK) : 1;
  const flags = { view: "path", highlight: String(rank), ...(about?.scene && { pictures: "on" }) };
  const asked = useAsked<Solution>("export", { for: "solution", rank }, [], flags);
  const count = asked.good?.answer.count;
  const ranks: Field = {
    flag: "highlight",
    key: "rank",
    kind: "number",
    label: count ? say("rankOf", count) : say("rank"),
  };
  const derivation: Field = { flag: "explain", key: "derivation", kind: "switch", label: say("derivation") };
  return (
    <Tab
      asked={asked}
      show={(solution) => <Stages solution={solution} />}
      placed={[ranks]}
      lead={(fault) => (
        <>
          <Labelled field={ranks} fault={fault}>
            <Counter
              id="field-rank"
              name={say("rank")}
              least={1}
              value={settings.rank ?? "1"}
              set={(rank) => change({ rank })}
            />
          </Labelled>
          <Fields fields={[derivation]} fault={fault} />
        </>
      )}
      downloads={["png", "svg", "docx"]}
      ending="--format svg"
    />
  );
}
