import type { ComponentChildren, VNode } from "preact";
import { download } from "../explorer/dom";
import { Button } from "./controls";
import { ask } from "./engine";
import { hasError, ofRole } from "./fields";
import { Conventions, controlsOf, More } from "./form";
import { FieldsContext, Notices, Told, Working } from "./notices";
import { change, page, say, viewName } from "./page";
import { PLACES } from "./places";
import { type Asked, usePuzzle } from "./puzzle";
import { Sidebar } from "./sidebar";
import { type Offers, Takeaway } from "./takeaway";

interface Props<Answer> {
  asked: Asked<Answer>;
  /** The picture, what stands under it, and what stands beside it. */
  show: (answer: Answer) => ComponentChildren;
  under?: (answer: Answer) => ComponentChildren;
  beside?: (answer: Answer) => ComponentChildren;
  /** Takes the picture's place, whatever the answer. */
  canvas?: ComponentChildren;
  /** Stands in place of a result while there is nothing to ask. */
  hint?: string;
  /** Controls above the picture. */
  tools?: ComponentChildren;
  /** What must be filled in before there is a result. It leads the side, and on a phone the page. */
  form?: ComponentChildren;
  /** Without them, there is nothing to save. */
  offers?: Offers;
  editor?: ComponentChildren;
  /** Whether the chosen puzzle has no part in the result. */
  isApart?: boolean;
}

async function saveLicences(): Promise<void> {
  const { files } = await ask({ command: "notices", flags: {}, wanted: { for: "files", format: "text" } });
  for (const { name, bytes } of files) download(name, bytes);
}

/** A result, as large as can be, with its options folded beside it. The last good one stays, dimmed. */
export function View<Answer>({ asked, form, editor, canvas, ...parts }: Props<Answer>): VNode {
  const puzzle = usePuzzle();
  const { fields, good, error, cancel } = asked;
  const tabs = Object.keys(PLACES[page.place].views);
  const others = ofRole(fields, "plain", "habit", "reading");
  const search = controlsOf(ofRole(fields, "search"));
  const conventions = <Conventions fields={ofRole(fields, "convention")} />;
  const options = (
    <div class="options fields">
      {form && [form, search, conventions]}
      {controlsOf(others.filter(({ isFirst }) => isFirst))}
      <More label={say("More options", "更多选项")} fields={others.filter(({ isFirst }) => !isFirst)} />
    </div>
  );
  return (
    <FieldsContext.Provider value={[...fields, ...puzzle.fields]}>
      <div class={`desk tab-${page.view}${form ? " form" : ""}${editor ? " editing" : ""}`}>
        <div class="bar">
          <div class="views">
            {tabs.length > 1 &&
              tabs.map((tab) => (
                <Button aria-current={tab === page.view} onClick={() => change({ tab })}>
                  {viewName(tab)}
                </Button>
              ))}
          </div>
          {!form && search}
          {parts.tools}
          {good && parts.offers && <Takeaway asked={asked} {...parts.offers} />}
        </div>
        <main>
          {!form && conventions}
          <section id="result" class={error && !canvas ? "stale" : ""} aria-busy={Boolean(cancel)}>
            {error && (
              <div class="trouble">
                {hasError(fields) ? (
                  <p class="notice">{say("See the message in red.", "请看红色的提示。")}</p>
                ) : (
                  <Told notice={error} again={asked.again} />
                )}
              </div>
            )}
            {canvas || (
              <div class="shown">
                {good ? parts.show(good.answer) : !error && !cancel && <p class="hint">{parts.hint}</p>}
              </div>
            )}
            {cancel && <Working cancel={cancel} />}
          </section>
          {good && parts.under?.(good.answer)}
          {!error && <Notices notices={good?.notices} told={puzzle.notices} />}
        </main>
        <aside>
          {editor}
          {good && parts.beside?.(good.answer)}
          {form && options}
          {!parts.isApart && (
            <Sidebar isSearched={search.length > 0 || page.place === "search"} isEdited={Boolean(editor)} />
          )}
          {!form && options}
          <Button class="link licences" onClick={saveLicences}>
            {say("Licences", "许可证")}
          </Button>
        </aside>
      </div>
    </FieldsContext.Provider>
  );
}
