import type { VNode } from "preact";
import { Button } from "./controls";
import { OWN, SHARED, stemOf } from "./draft";
import { Ends } from "./ends";
import type { Field } from "./fields";
import { controlsOf, More } from "./form";
import { Notices } from "./notices";
import { change, draftOf, edit, page, puzzleSettings, say } from "./page";
import { showNotes } from "./parts";
import { usePuzzle } from "./puzzle";

/** The parameters that are in sight without "More". */
const FIRST_PARAMETERS = 2;

/** The way to the editor, from a draft that is only shown or was handed out. */
function ToEditor(): VNode | null {
  const draft = draftOf(page.problem);
  if (!draft) return null;
  if (page.problem !== SHARED)
    return (
      <Button class="link" onClick={() => change({ tab: "figure" })}>
        {say("Edit the draft", "修改草稿")}
      </Button>
    );
  const adopt = (): void =>
    edit({
      draft: { ...draft, serial: Date.now(), settings: puzzleSettings(page.settings) },
      settings: { problem: OWN, draft: undefined, tab: "figure" },
    });
  return (
    <section class="handed">
      <p>
        {say(
          "“#” was handed to you. Your own draft is untouched.",
          "“#”是别人分享的问题，你自己的草稿没有改动。",
          stemOf(draft.name),
        )}
      </p>
      <Button onClick={adopt}>{say("Edit it as my draft", "作为我的草稿来修改")}</Button>
    </section>
  );
}

/** What the puzzle is, and all that can be set in it. While it `isEdited`, the editor tells how its text was read. */
export function Sidebar({ isSearched, isEdited }: { isSearched: boolean; isEdited: boolean }): VNode {
  const { about, fields, error, notices } = usePuzzle();
  const isInSight = ({ flag, kind, role, isFirst }: Field, at: number): boolean => {
    if (flag === "set.heuristic") return isSearched;
    if (role) return Boolean(isFirst) && !(role === "reading" && about?.isMaze);
    return at < FIRST_PARAMETERS && kind !== "choice" && !about?.isMaze;
  };
  const others = fields.filter(({ role }) => role !== "end");
  return (
    <form class="puzzle" aria-label={say("Puzzle", "问题")} onSubmit={(event) => event.preventDefault()}>
      {about && (
        <section id="rules" class={error && "stale"}>
          <h2>{say("The rules", "规则")}</h2>
          <p>{about.rules}</p>
          {showNotes(about.keys)}
        </section>
      )}
      {!isEdited && <ToEditor />}
      <div class="fields">{controlsOf(others.filter(isInSight))}</div>
      <Ends />
      {!isEdited && !error && <Notices notices={notices} />}
      <More
        label={say("More of the puzzle", "问题的更多设置")}
        fields={others.filter((field, at) => !isInSight(field, at))}
      />
    </form>
  );
}
