// What tracing, practising and comparing share: a search's steps, its picture and its lists.

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button, Segments } from "../controls";
import { type Field, fieldFor, ownFields, without } from "../fields";
import { change, page, say } from "../page";
import { Verdict } from "../parts";
import type { Choice, Entry, Flags, Moment, Steps } from "../protocol";
import { type Asked, useAsked, usePuzzle } from "../puzzle";
import { cellBox, nodeBox, Stage } from "../stage";

/** A graph of more states is hard to take in, so the search's tree is drawn. */
const MOST_STATES_SEEN = 60;
const LONGEST_PATH_NAMED = 16;

/** The searches that can be followed one at a time. */
export const searches = (): Choice[] => fieldFor(page.catalog.options.check, "search")?.choices ?? [];

/** The options of a search, what it is drawn on, and the control for that. */
export function useSearchFields(prefersGraph: boolean): { fields: Field[]; isTree: boolean; choice: VNode } {
  const { about } = usePuzzle();
  const isSmall = about === undefined || (about.stateCount ?? Infinity) <= MOST_STATES_SEEN;
  const preset = about?.isMaze || (prefersGraph && isSmall) ? "graph" : "tree";
  const fields = ownFields("trace", {
    on: { role: "apart", preset },
    layout: { isFirst: false },
    pictures: { isFirst: false, preset: about?.board ? "on" : undefined },
    search: { choices: searches() },
  });
  const on = page.settings.on ?? preset;
  const labels = {
    tree: say("Search tree", "搜索树"),
    graph: about?.isMaze ? say("Maze", "迷宫") : say("Graph", "原图"),
  };
  return {
    fields: without(fields, "step"),
    isTree: on === "tree",
    choice: <Segments value={on} set={(on) => change({ on })} labels={labels} />,
  };
}

/** The steps around this one. They are asked for anew only when it leaves them. */
export function useSteps(step: number, fields: Field[], flags: Flags = {}, isWanted = true): Asked<Steps> {
  const [around, setAround] = useState(step);
  const asked = useAsked<Steps>("trace", isWanted && { for: "steps", step: around }, fields, flags);
  const { first = 0, count = 0, moments = [] } = asked.answer ?? {};
  useLayoutEffect(() => {
    if (!moments[Math.min(step, count) - first]) setAround(step);
  });
  return asked;
}

/** The moment after this step, or the nearest that is at hand. */
export function momentAt({ moments, first }: Steps, step: number): Moment {
  return moments[Math.min(Math.max(step - first, 0), moments.length - 1)];
}

interface ListProps {
  id: string;
  name: string;
  entries: Entry[];
  size?: number;
  onTap?: (state: string, score: string) => void;
}

export function List({ id, name, entries, size = entries.length, onTap }: ListProps): VNode {
  const chips = entries.map(({ state, label, score, fate, remark }) => {
    const text = [label, " ", <small>{[score, remark].filter(Boolean).join(" ")}</small>];
    return (
      <li class={onTap ? "tappable" : fate}>
        {onTap ? <Button onClick={() => onTap(state, score)}>{text}</Button> : text}
      </li>
    );
  });
  // The oldest entries of CLOSED are the ones left out.
  if (size > entries.length) chips.splice(id === "closed" ? 0 : chips.length, 0, <li>…</li>);
  return (
    <>
      <h3>{say("# (#)", "#（#）", name, size)}</h3>
      <ul class={`chips once ${id}`}>{chips}</ul>
    </>
  );
}

export function Lists({ moment }: { moment: Moment }): VNode {
  return (
    <>
      {moment.children.length > 0 && <List id="children" name={say("Children", "子节点")} entries={moment.children} />}
      <List id="open" name="OPEN" entries={moment.open} size={moment.openSize} />
      <List id="closed" name="CLOSED" entries={moment.closed} size={moment.closedSize} />
    </>
  );
}

/** What the search came to, once it has ended. */
export function Ending({ steps, step }: { steps: Steps; step: number }): VNode | null {
  const { words, path } = momentAt(steps, step);
  if (!words[1]) return null;
  return (
    <Verdict
      tone={path.length === 0 ? "bad" : steps.cheapest ? "plain" : "good"}
      name={path.length <= LONGEST_PATH_NAMED ? path.join(" → ") : ""}
      reason={[words[1], steps.cheapest].filter(Boolean).join(" · ")}
    />
  );
}

interface Props {
  moment: Moment;
  isTree: boolean;
  onTap?: (state: string) => void;
  /** Whether a graph stays whole, however small. */
  isWhole?: boolean;
}

/** Where the step is past all that can be drawn, its words take the picture's place. */
export function SearchPicture({ moment: { figure, taken, words }, isTree, onTap, isWhole }: Props): VNode {
  if (!figure)
    return (
      <p class="hint">{`${words[0]} — ${say("this step is too large to draw, but the lists go on.", "这一步的图太大，画不出来，但各表仍在更新。")}`}</p>
    );
  return (
    <Stage
      key={isTree}
      picture={figure}
      mark={
        isWhole && !isTree ? undefined : (svg) => (taken && cellBox(figure, taken)) || nodeBox(svg, figure.taken ?? 0)
      }
      isGrowing={isTree}
      onTap={(state) => state && onTap?.(state)}
    />
  );
}
