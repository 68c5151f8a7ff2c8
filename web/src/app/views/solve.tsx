import type { VNode } from "preact";
import { Button } from "../controls";
import { type Field, isWhole } from "../fields";
import { Labelled } from "../form";
import { change, page, say } from "../page";
import { Terms, Verdict } from "../parts";
import { Player, stepShown } from "../player";
import type { Game, Solution } from "../protocol";
import { useAsked, usePuzzle } from "../puzzle";
import { View } from "../view";
import { useGround, Walk } from "../walk";

const MOST_RANK = 1_000_000;

export function SolveView(): VNode {
  const { settings } = page;
  const rank = isWhole(settings.rank) ? Math.min(Math.max(Number(settings.rank), 1), MOST_RANK) : 1;
  const fields: Field[] = [
    {
      flag: "highlight",
      key: "rank",
      kind: "number",
      role: "apart",
      label: say("Solution no.", "第几个解"),
      usual: "1",
      range: [1, MOST_RANK],
      isCounted: true,
    },
    {
      flag: "explain",
      key: "derivation",
      kind: "switch",
      role: "apart",
      label: say("Show the reasoning", "显示推理过程"),
    },
  ];
  // The flags are those of its figure, which is what is saved.
  const flags = { view: "path", highlight: String(rank), ...(usePuzzle().about?.hasScenes && { pictures: "on" }) };
  const asked = useAsked<Solution>("export", { for: "solution", rank }, fields, flags);
  const [ranks, derivation] = asked.fields;
  const moves = asked.answer?.moves ?? [];
  const step = stepShown(moves.length);
  const played = useAsked<Game>("solve", Boolean(asked.current) && { for: "play", moves: moves.slice(0, step) });
  const [picture, choice] = useGround();
  const show = ({ summary, stages }: Solution): VNode => (
    <>
      {stages.length > 0 ? <h2 class="caption">{stages[step].heading}</h2> : <Verdict tone="bad" name={summary} />}
      {played.answer && <Walk game={played.answer} picture={picture} />}
    </>
  );
  const beside = ({ summary, stages, isCut, count }: Solution): VNode | false =>
    stages.length > 0 && (
      <section>
        <Verdict tone="good" name={summary} />
        <div class="fields">
          <Labelled
            field={count ? { ...ranks, label: say("Solution no. (of #)", "第几个解（共 # 个）", count) } : ranks}
          />
          <Labelled field={derivation} />
        </div>
        <ol class={settings.derivation ? "stages derived" : "stages"}>
          {stages.map(({ heading, remarks }, at) => (
            <li>
              <Button aria-current={at === step} onClick={() => change({ step: String(at) })}>
                {heading}
              </Button>
              {settings.derivation && <Terms terms={remarks} />}
            </li>
          ))}
        </ol>
        {isCut && (
          <p class="notice">
            {say(
              "Only the first # steps are shown. The table of the optimal solution has them all.",
              "这里只显示前 # 步，“数据表”中的最优解是完整的。",
              stages.length - 1,
            )}
          </p>
        )}
      </section>
    );
  return (
    <View
      asked={asked}
      tools={choice}
      offers={{ suits: ({ holdsAFigure }) => holdsAFigure }}
      show={show}
      beside={beside}
      under={() => moves.length > 0 && <Player count={moves.length} isReady={Boolean(played.current)} />}
    />
  );
}
