import type { VNode } from "preact";
import { Button } from "../controls";
import { withConventions } from "../fields";
import { change, page, say } from "../page";
import { showNotes } from "../parts";
import { END, Player, stepShown } from "../player";
import type { Steps } from "../protocol";
import { View } from "../view";
import { Ending, Lists, momentAt, SearchPicture, useSearchFields, useSteps } from "./stepper";

export function SearchView(): VNode {
  const { fields, isTree, choice } = useSearchFields(false);
  const asked = useSteps(stepShown(), withConventions(fields));
  const step = stepShown(asked.answer?.count ?? 0);
  const ofThisStep = page.catalog.formats
    .filter(({ needsFonts }) => needsFonts)
    .map(({ name, label }) => ({
      name,
      label: say("This step: #", "当前步：#", label),
      flags: { step: String(step) },
    }));
  const under = (steps: Steps): VNode => (
    <>
      <Player count={steps.count} isReady={Boolean(asked.current)} />
      <p class="taking" aria-live="polite">
        {momentAt(steps, step).words[0]}
      </p>
    </>
  );
  const beside = (steps: Steps): VNode => {
    const current = steps.rounds.findLast((round) => round.step <= step);
    return (
      <section>
        <Ending steps={steps} step={step} />
        <div class="rounds">
          {steps.rounds.map((round) => (
            <Button aria-pressed={round === current} onClick={() => change({ step: String(round.step) })}>
              {round.name}
            </Button>
          ))}
        </div>
        <Lists moment={momentAt(steps, step)} />
        {showNotes(steps.rules)}
      </section>
    );
  };
  return (
    <View
      asked={asked}
      tools={choice}
      offers={{
        more: [...ofThisStep, { name: "pdf", label: say("Every step (PDF)", "每一步（PDF）"), flags: { step: END } }],
      }}
      show={(steps) => <SearchPicture moment={momentAt(steps, step)} isTree={isTree} />}
      under={under}
      beside={beside}
    />
  );
}
