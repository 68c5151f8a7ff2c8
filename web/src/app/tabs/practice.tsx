import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { forgetting } from "../address";
import { Button } from "../controls";
import { adapted, flagsOf, without } from "../fields";
import { Verdict } from "../parts";
import type { Request } from "../protocol";
import type { Steps, Tap } from "../screen";
import { usePage, usePuzzle, useRemembered } from "../state";
import { List, momentAt, Stepper, useSearchFields, useSteps } from "./stepper";
import { Tab } from "./tab";

/** A graph of more states is hard to tap on, so its tree is drawn. */
const MOST_STATES_TAPPED = 60;
const SEEDS = 100_000;

interface Attempt {
  step: number;
  slips: number;
  /** How the last tap went. The reason for a wrong one is in the language that it was given in. */
  last?: { why?: string; lang: string };
}

const FRESH: Attempt = { step: 0, slips: 0 };

export function PracticeTab(): VNode {
  const { say, settings, change, engine, lang } = usePage();
  const { about, identity } = usePuzzle();
  const isSmall = about === undefined || about.isMaze || (about.stateCount ?? Infinity) <= MOST_STATES_TAPPED;
  const [all, canvas] = useSearchFields(isSmall ? "graph" : "tree");
  const searches = all.find(({ flag }) => flag === "search")?.choices?.filter(({ name }) => name !== "all");
  const fields = adapted(without(all, "title", "dpi", "font"), { search: { choices: searches } });
  const rules = flagsOf(
    fields.filter(({ flag }) => ["search", "prune", "ties", "goal-test", "max-depth"].includes(flag)),
    settings,
    {},
  );
  const key = `practice ${identity} ${JSON.stringify(rules)}`;
  const [attempt, setAttempt] = useRemembered(key, FRESH);
  const isChosen = settings.search !== "all";
  const asked = useSteps(attempt.step, [...fields, canvas], isChosen);
  const isJudging = useRef(false);

  const tap = async (state: string): Promise<void> => {
    if (isJudging.current || !asked.isCurrent) return;
    isJudging.current = true;
    const request: Request = { ...(asked.request as Request), wish: { for: "tap", step: attempt.step, state } };
    const { answer, error } = await engine.ask<Tap>(request, asked.uploads);
    isJudging.current = false;
    if (error) return;
    if ("step" in answer) setAttempt({ ...attempt, step: answer.step, last: { lang } });
    else setAttempt({ ...attempt, slips: attempt.slips + 1, last: { why: answer.why, lang } });
  };
  const another = (): void => {
    const now = Number(about?.values.seed ?? 0);
    const seed = String(((now + Math.floor(Math.random() * (SEEDS - 1))) % SEEDS) + 1);
    change({ ...(settings.problem !== "random" && forgetting(settings)), problem: "random", "set.seed": seed });
  };
  const show = (steps: Steps): VNode => {
    const { step, slips, last } = attempt;
    const moment = momentAt(steps, step);
    const [taking, result] = moment.words;
    const isOver = step >= steps.count;
    // In its own order, OPEN would give the answer away.
    const open = [...moment.open].sort((a, b) => a.label.localeCompare(b.label, "en", { numeric: true }));
    const onTap = isOver ? undefined : tap;
    return (
      <Stepper moment={moment} canvas={canvas} onTap={onTap}>
        {isOver ? (
          <Verdict tone="good" name={say("practised", slips)} reason={[moment.path.join(" → "), result].join(" ")} />
        ) : last?.why && last.lang === lang ? (
          <Verdict tone="bad" name={say("wrongTap")} reason={last.why} />
        ) : (
          <Verdict tone={last && !last.why ? "good" : "plain"} name={say("tapNext")} reason={step > 0 ? taking : ""} />
        )}
        <List id="open" name={say("openByName")} entries={open} size={moment.openSize} onTap={onTap} />
        <List id="closed" name="CLOSED" entries={moment.closed} size={moment.closedSize} />
        <div class="row">
          <Button isIdle={isOver} onClick={() => setAttempt({ step: step + 1, slips: slips + 1 })}>
            {say("showMe")}
          </Button>
          <Button isIdle={attempt === FRESH} onClick={() => setAttempt(FRESH)}>
            {say("restart")}
          </Button>
          <Button class="primary" onClick={another}>
            {say("anotherGraph")}
          </Button>
        </div>
        {steps.rules.slice(0, 2).map((rule) => (
          <p class="notice">{rule}</p>
        ))}
      </Stepper>
    );
  };
  return <Tab asked={asked} fields={fields} placed={[canvas]} show={show} hint={isChosen ? "" : say("chooseSearch")} />;
}
