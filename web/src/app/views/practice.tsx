import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "../controls";
import { flagsOf, forgetting, ofRole, SEED, withConventions, without } from "../fields";
import { useRemembered } from "../hooks";
import { change, page, say } from "../page";
import { showNotes, Verdict } from "../parts";
import type { Moment, Steps, Tap } from "../protocol";
import { usePuzzle } from "../puzzle";
import { View } from "../view";
import { List, momentAt, SearchPicture, useSearchFields, useSteps } from "./stepper";

const SEEDS = 100_000;

interface Attempt {
  step: number;
  slips: number;
  shown: number;
  /** How the last tap went. The reason for a wrong one is in the language that it was given in. */
  last?: { why?: string; lang: string; isUnclear?: boolean };
}

const FRESH: Attempt = { step: 0, slips: 0, shown: 0 };

/** How the last tap went, or the whole attempt. */
function standing({ step, slips, shown, last }: Attempt, { words, path }: Moment, isOver: boolean): VNode | null {
  const [taking, result] = words;
  if (isOver)
    return (
      <Verdict
        tone="good"
        name={say("Finished. Wrong taps: #. Steps shown: #.", "完成！点错 # 次，看答案 # 次。", slips, shown)}
        reason={[path.join(" → "), result].join(" ")}
      />
    );
  if (last?.isUnclear)
    return (
      <Verdict
        tone="doubt"
        name={say(
          "That state is in OPEN twice. Tap its entry in the list.",
          "这个状态在 OPEN 表中有两项，请在表中点选。",
        )}
      />
    );
  if (last?.why && last.lang === page.lang)
    return <Verdict tone="bad" name={say("Not that one.", "不是它。")} reason={last.why} />;
  if (step === 0) return null;
  if (last && !last.why) return <Verdict tone="good" name={say("Right.", "对了。")} reason={taking} />;
  return <Verdict tone="plain" name="" reason={taking} />;
}

export function PracticeView(): VNode {
  const { lang } = page;
  const { about, identity } = usePuzzle();
  const { fields: all, isTree, choice } = useSearchFields(true);
  const fields = withConventions(without(all, "title", "dpi", "font"));
  const rules = flagsOf(ofRole(fields, "search", "convention"));
  const [attempt, setAttempt] = useRemembered(`practice ${identity} ${JSON.stringify(rules)}`, FRESH);
  const { step, slips, shown } = attempt;
  const asked = useSteps(step, fields);
  const isJudging = useRef(false);

  const tap = async (state: string, score?: string): Promise<void> => {
    if (isJudging.current || !asked.current) return;
    const entries = momentAt(asked.current, step).open.filter((entry) => entry.state === state);
    const isTwice = entries.some((entry) => entry.score !== entries[0].score);
    // A tap on the tree tells the state, but not which of its nodes.
    if (isTwice && score === undefined && isTree) return setAttempt({ ...attempt, last: { lang, isUnclear: true } });
    isJudging.current = true;
    const { answer, error } = await asked.askInstead<Tap>({ for: "tap", step, state, score });
    isJudging.current = false;
    if (error) return;
    if ("step" in answer) setAttempt({ ...attempt, ...answer, last: { lang } });
    else setAttempt({ ...attempt, slips: slips + 1, last: { ...answer, lang } });
  };
  const another = (): void => {
    const now = Number(about?.values.seed ?? 0);
    const seed = String(((now + Math.floor(Math.random() * (SEEDS - 1))) % SEEDS) + 1);
    change({ ...(page.problem !== "random" && forgetting()), problem: "random", [SEED]: seed });
  };
  const isOver = step >= (asked.answer?.count ?? 0);
  const onTap = isOver ? undefined : tap;
  const round = step > 0 && asked.answer?.rounds.find((round) => round.step === step + 1);
  const under = (steps: Steps): VNode => (
    <>
      {standing(attempt, momentAt(steps, step), isOver)}
      <div class="steering">
        <Button isIdle={isOver} onClick={() => setAttempt({ step: step + 1, slips, shown: shown + 1 })}>
          {say("Show this step", "看这一步的答案")}
        </Button>
        <Button isIdle={step + slips === 0} onClick={() => setAttempt(FRESH)}>
          {say("Start again", "重新开始")}
        </Button>
        <Button class="primary" onClick={another}>
          {say("Another graph", "换一张图")}
        </Button>
        {!isOver && (
          <p class="taking">
            {round &&
              say("OPEN is used up, so a new round begins, with #. ", "OPEN 表已空，开始新的一轮（#）。", round.name)}
            {say("Tap the node that is expanded next.", "请点出下一个要扩展的节点。")}
          </p>
        )}
      </div>
    </>
  );
  const beside = (steps: Steps): VNode => {
    const { open, openSize, children, closed, closedSize } = momentAt(steps, step);
    // In its own order, OPEN would give the answer away.
    const byName = [...open].sort((a, b) => a.label.localeCompare(b.label, "en", { numeric: true }));
    return (
      <section>
        <List
          id="open"
          name={say("OPEN, by name", "OPEN，按名称排列")}
          entries={round ? [round.start] : byName}
          size={round ? 1 : openSize}
          onTap={onTap}
        />
        {children.length > 0 && (
          <List id="children" name={say("Its children, in move order", "它的子节点，按算符顺序")} entries={children} />
        )}
        <List id="closed" name="CLOSED" entries={closed} size={closedSize} />
        {showNotes(steps.rules.slice(0, 2))}
        {steps.mayPass && (
          <p class="notice">
            {say(
              "A node at the depth limit, or already in CLOSED, is taken but not expanded. You may tap it or pass over it.",
              "已到深度界限或已在 CLOSED 表中的节点，只取出，不扩展；点它或跳过它都算对。",
            )}
          </p>
        )}
      </section>
    );
  };
  return (
    <View
      asked={asked}
      tools={choice}
      show={(steps) => <SearchPicture moment={momentAt(steps, step)} isTree={isTree} onTap={onTap} />}
      under={under}
      beside={beside}
    />
  );
}
