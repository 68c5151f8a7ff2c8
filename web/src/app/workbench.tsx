import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { kindOf, useDraft } from "./draft";
import { Editor } from "./editor";
import { ENDS, flagsOf, isOutOfRange, OF_A_GRAPH, OF_ANY_PUZZLE, parameterField, rangeFields, TABS } from "./fields";
import { type Faults, Fields, More, read } from "./form";
import { Told, Working } from "./notices";
import type { Flags, Notice, Parameter, Uploads } from "./protocol";
import { type Page, PageContext, useReply } from "./state";
import { planOf } from "./tabs";
import { Takeaway } from "./takeaway";

const OWN = "own";
/** The parameters that are in sight without "More". */
const FIRST_PARAMETERS = 2;
const OF_ONE_PUZZLE = /^(set\.|range\.|start$|goal$|move-order$|notation$|layout$|depth$|highlight$|fields$|case$)/;

type Props = Pick<Page, "engine" | "catalog" | "say" | "settings" | "change"> & { lang: string };

export function Workbench({ lang, ...page }: Props): VNode {
  const { engine, catalog, say, settings, change } = page;
  const [files, setFiles] = useState<Uploads>({});
  const [refusal, setRefusal] = useState<Notice>();
  const [kept, keep, isKept] = useDraft();
  const draft = kept ?? {
    ...(catalog.examples.find(({ name }) => name.startsWith("starter")) ?? catalog.examples[0]),
    isChanged: false,
  };
  const own = useMemo(
    () => ({ name: draft.name, bytes: new TextEncoder().encode(draft.text) }),
    [draft.name, draft.text],
  );
  const ownParameters = useRef<Parameter[]>([]);

  const problem = settings.problem ?? catalog.puzzles[0].name;
  const isOwn = problem === OWN;
  const isGraph = isOwn && kindOf(draft.name) !== "rules";
  const tab = Object.hasOwn(TABS, settings.tab ?? "") ? settings.tab : "figure";
  const parameters = isOwn
    ? ownParameters.current
    : (catalog.puzzles.find(({ name }) => name === problem)?.parameters ?? []);
  const ranges = tab === "sweep" ? rangeFields(parameters) : [];
  const fixed = parameters.map(parameterField).filter((field) => ranges.every(({ flag }) => flag !== field.flag));
  const first = fixed.slice(0, FIRST_PARAMETERS - ranges.length).filter((field) => field.kind !== "choice");
  const puzzleFields = [...first, ...ENDS, ...(isGraph ? OF_A_GRAPH : [])];
  const morePuzzleFields = [...fixed.filter((field) => !first.includes(field)), ...OF_ANY_PUZZLE];
  const [tabFields, moreTabFields] = [[...ranges, ...TABS[tab][0]], TABS[tab][1]];
  const fields = [...puzzleFields, ...morePuzzleFields, ...tabFields, ...moreTabFields];

  const uploads = { ...files, own: isOwn ? own : undefined, estimates: isGraph ? files.estimates : undefined };
  const font: Flags = files.font && fields.some(({ flag }) => flag === "font") ? { font: files.font.name } : {};
  const flags: Flags = {
    [isGraph ? "graph" : "problem"]: isOwn ? draft.name : problem,
    ...flagsOf(fields, settings),
    ...font,
    lang,
  };
  const plan = planOf(tab, flags, uploads);
  const faults: Faults = {};
  for (const field of fields.filter((field) => isOutOfRange(field, flags[field.flag] ?? ""))) {
    faults[field.flag] = { kind: "error", text: say("wholeNumber", ...(field.range ?? [])) };
  }
  const isTyped = Object.keys(faults).length === 0;
  // A tab with nothing to show still has its puzzle checked.
  const request = plan.show ? plan.request : { command: "export", flags, formats: [] };
  const [answered, work, askAgain] = useReply(engine, isTyped ? request : undefined, plan.uploads);
  const isCurrent =
    answered?.request.command === request.command && answered.request.formats.join() === request.formats.join();
  const reply = isCurrent ? answered.reply : undefined;
  const [, redraw] = useState({});
  if (
    isOwn &&
    reply?.parameters &&
    answered?.request.flags[isGraph ? "graph" : "problem"] === draft.name &&
    JSON.stringify(reply.parameters) !== JSON.stringify(parameters)
  ) {
    ownParameters.current = reply.parameters;
    redraw({});
  }
  const error = reply?.error;
  const blamed = fields.find(
    ({ flag }) => error?.setting && (flag === error.setting || flag === `set.${error.setting}`),
  );
  if (blamed) faults[blamed.flag] = error;

  const upload = (changes: Uploads): void => setFiles((old) => ({ ...old, ...changes }));
  const choose = (name: string): void =>
    change({
      ...Object.fromEntries(
        Object.keys(settings)
          .filter((key) => OF_ONE_PUZZLE.test(key))
          .map((key) => [key, undefined]),
      ),
      problem: name,
    });
  const drop = async (event: DragEvent): Promise<void> => {
    const dropped = event.dataTransfer?.files[0];
    if (!dropped) return;
    event.preventDefault();
    const file = await read(dropped, say);
    setRefusal("kind" in file ? file : undefined);
    if ("kind" in file) return;
    upload({ file });
    change({ tab: "check" });
  };
  const options = (
    <div class="options">
      <Fields fields={tabFields} faults={faults} />
      <More key={tab} fields={moreTabFields} faults={faults} />
    </div>
  );
  // A tall figure needs the height, where the side has room.
  const isBeside = !isOwn && !["check", "report"].includes(tab) && innerWidth >= 760 && innerHeight >= 480;
  return (
    <PageContext.Provider value={{ ...page, uploads, upload, fields }}>
      <form
        class={isOwn ? "puzzle wide" : "puzzle"}
        aria-label={say("problem")}
        onSubmit={(event) => event.preventDefault()}
      >
        <div class="field">
          <label for="problem">{say("problem")}</label>
          <select id="problem" value={problem} onChange={(event) => choose(event.currentTarget.value)}>
            {catalog.puzzles.map(({ name, title }) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
            <option value={OWN}>{say("own")}</option>
          </select>
        </div>
        {isOwn && (
          <Editor
            draft={draft}
            keep={keep}
            isKept={isKept}
            notices={[...(error ? [error] : []), ...(reply?.notices ?? [])]}
          />
        )}
        <Fields fields={puzzleFields} faults={faults} />
        <More fields={morePuzzleFields} faults={faults} />
        {isBeside && options}
      </form>
      <main onDragOver={(event) => event.preventDefault()} onDrop={drop}>
        <nav>
          {Object.keys(TABS).map((name) => (
            <button key={name} type="button" aria-current={name === tab} onClick={() => change({ tab: name })}>
              {say(`tab=${name}`)}
            </button>
          ))}
        </nav>
        {!isBeside && options}
        <section id="result" class={tab} aria-busy={work !== undefined}>
          {refusal && <Told notice={refusal} />}
          {(blamed || !isTyped) && <p class="notice">{say("seeField")}</p>}
          {error && !blamed && <Told notice={error} />}
          {error?.kind === "cancelled" && (
            <button type="button" onClick={askAgain}>
              {say("again")}
            </button>
          )}
          {reply && !error && (plan.show?.(reply.files) ?? <p class="hint">{say(plan.hint ?? "")}</p>)}
          {work && <Working work={work} />}
        </section>
        <div class="notices">
          {reply?.notices.map((notice) => (
            <Told notice={notice} />
          ))}
        </div>
        {isTyped && (plan.show || plan.downloads.length > 0) && (
          <Takeaway key={tab} plan={plan} formats={plan.show ? (reply?.formats ?? []) : []} />
        )}
      </main>
    </PageContext.Provider>
  );
}
