import type { VNode } from "preact";
import { Menu } from "../controls";
import { COURSE, withConventions, without } from "../fields";
import { Told } from "../notices";
import { change, page, say } from "../page";
import { Player, stepShown } from "../player";
import { useAsked } from "../puzzle";
import type { Offers } from "../takeaway";
import { View } from "../view";
import { Ending, Lists, momentAt, SearchPicture, searches, useSearchFields, useSteps } from "./stepper";

/** A comparison is a table, which is saved as that or as data. */
const OFFERS: Offers = { suits: ({ holdsATable, holdsAFigure }) => holdsATable || !holdsAFigure };
const USUAL = "bfs,astar";
/** `all` stands for so many of the first searches. */
const IN_ALL = 7;

export function CompareView(): VNode {
  const [all, step, typed] = [searches(), stepShown(), page.settings.searches ?? USUAL];
  const { fields, isTree, choice } = useSearchFields(true);
  const shared = without(fields, "search");
  const known = all.map(({ name }) => name);
  const names = typed === "all" ? known.slice(0, IN_ALL) : typed.split(",").filter((name) => known.includes(name));
  const isCompared = names.length > 1;
  // This checks the options and gives the command line. The comparison itself is made only for a download.
  const asked = useAsked("trace", isCompared && { for: "about" }, withConventions(shared, names), {
    search: names.join(),
    on: undefined,
  });
  // Each asks for itself, since a course has other conventions for each. All have their hooks, chosen or not.
  const traces = all.map(({ name, label }) => {
    const isWanted = isCompared && names.includes(name);
    const trace = useSteps(step, withConventions(shared, [name]), { search: name }, isWanted);
    return { ...trace, name, label, steps: trace.error ? undefined : trace.answer };
  });
  const chosen = names.map((name) => traces[known.indexOf(name)]);
  const toggle = (name: string): void =>
    change({ searches: (names.includes(name) ? names.filter((own) => own !== name) : [...names, name]).join() });
  const tools = (
    <>
      <Menu label={say("Searches (#)", "搜索算法（#）", names.length)}>
        {all.map(({ name, label }) => (
          <label>
            <input type="checkbox" checked={names.includes(name)} onChange={() => toggle(name)} /> {label}
          </label>
        ))}
      </Menu>
      {choice}
    </>
  );
  const show = (): VNode => (
    <div class="panels">
      {chosen.map(({ name, label, error, again, steps }) => (
        <section class="panel" key={name}>
          <h2>{label}</h2>
          {error && <Told notice={error} again={again} />}
          {steps && <SearchPicture moment={momentAt(steps, step)} isTree={isTree} isWhole />}
          {steps && <Ending steps={steps} step={step} />}
        </section>
      ))}
    </div>
  );
  const lists = chosen.map(
    ({ label, steps }) =>
      steps && (
        <section>
          <h2>{label}</h2>
          <Lists moment={{ ...momentAt(steps, step), children: [] }} />
        </section>
      ),
  );
  const count = Math.max(...chosen.map(({ steps }) => steps?.count ?? 0));
  const jobs = [asked, ...chosen];
  const isReady = jobs.every(({ cancel }) => !cancel);
  const cancel = (): void => {
    for (const job of jobs) job.cancel?.();
  };
  return (
    <View
      asked={{ ...asked, cancel: isReady ? undefined : cancel }}
      tools={tools}
      hint={say("Choose two searches or more.", "请选择至少两种搜索算法。")}
      // One command cannot give each search the conventions of a course.
      offers={page.settings[COURSE] ? undefined : OFFERS}
      show={show}
      under={() => <Player count={count} isReady={isReady} />}
      beside={() => lists}
    />
  );
}
