import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import { Segments } from "../controls";
import { adapted, type Field, ownFields, valueIn, withConventions, without } from "../fields";
import type { Entry, Moment, Picture, Steps } from "../screen";
import { cellBox, Stage } from "../stage";
import { type Asked, usePage, usePuzzle } from "../state";
import { useAsked } from "./tab";

/** A tree has room for the steps to come, so its first nodes would be small in the whole. */
const LEGIBLE_TREE = 1;

/** The options of a search, and apart from them the choice of what it is drawn on. */
export function useSearchFields(usualCanvas: string): [Field[], Field] {
  const page = usePage();
  const all = adapted(withConventions(without(ownFields(page.catalog, "trace"), "step"), page, true), {
    on: { preset: usualCanvas },
    title: { preset: usePuzzle().title },
    layout: { isFirst: false },
    pictures: { isFirst: false },
  });
  return [without(all, "on"), all.find(({ flag }) => flag === "on") as Field];
}

/** The steps around this one. They are asked for anew only when it leaves them. */
export function useSteps(step: number, fields: Field[], isWanted = true): Asked<Steps> {
  const known = useRef<{ asked: number; steps?: Steps }>({ asked: step }).current;
  const { first = 0, count = 0, moments = [] } = known.steps ?? {};
  const reached = Math.min(step, count);
  if (reached < first || reached >= first + moments.length) known.asked = step;
  const asked = useAsked<Steps>("trace", isWanted ? { for: "steps", step: known.asked } : undefined, fields);
  const steps = asked.isCurrent ? asked.good?.answer : undefined;
  // Other options may have made the search longer than it was.
  if (steps && steps !== known.steps && known.asked !== step) {
    const isShort = Math.min(step, steps.count) >= steps.first + steps.moments.length;
    if (isShort) queueMicrotask(asked.again);
  }
  known.steps = steps ?? known.steps;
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
  const { say } = usePage();
  const chips = entries.map(({ state, label, score, fate, remark }) => {
    const text = [label, " ", <small>{[score, remark].filter(Boolean).join(" ")}</small>];
    return onTap ? (
      <li class="tappable">
        <button type="button" onClick={() => onTap(state, score)}>
          {text}
        </button>
      </li>
    ) : (
      <li class={fate}>{text}</li>
    );
  });
  // The oldest entries of CLOSED are the ones left out.
  if (size > entries.length) chips.splice(id === "closed" ? 0 : chips.length, 0, <li class="gap">…</li>);
  return (
    <>
      <h3>{say("counted", name, size)}</h3>
      <ul id={id} class="chips">
        {chips}
      </ul>
    </>
  );
}

interface Props {
  moment: Moment;
  canvas: Field;
  onTap?: (state: string) => void;
  /** What stands beside the figure. */
  children: ComponentChildren;
}

export function Stepper({ moment: { figure, taken }, canvas, onTap, children }: Props): VNode {
  const { say, settings, change } = usePage();
  const isMaze = usePuzzle().about?.isMaze;
  const inView = (svg: SVGSVGElement, picture: Picture) =>
    (taken ? cellBox(picture, taken) : undefined) ??
    svg.querySelector<SVGGElement>(`#node${picture.taken ?? 0}`)?.getBBox();
  return (
    <div class="split">
      <div class="canvas">
        <Segments
          id="field-on"
          value={valueIn(settings, canvas)}
          set={(on) => change({ on })}
          choices={[
            { name: "tree", label: say("on=tree") },
            { name: "graph", label: say(isMaze ? "on=maze" : "on=graph") },
          ]}
        />
        {figure && (
          <Stage
            picture={figure}
            mark={(svg) => inView(svg, figure)}
            legible={valueIn(settings, canvas) === "tree" ? LEGIBLE_TREE : undefined}
            onTap={(state) => state && onTap?.(state)}
          />
        )}
      </div>
      <aside>{children}</aside>
    </div>
  );
}
