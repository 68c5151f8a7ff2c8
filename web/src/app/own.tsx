// The user's own draft: its name, its text or its drawing, and its estimates.

import type { VNode } from "preact";
import { download } from "../explorer/dom";
import { bringEstimates } from "./bring";
import { Button, Input, Segments } from "./controls";
import { asFileName, type Draft, OWN, stemOf, withStem } from "./draft";
import { Editor } from "./editor";
import { cleared, keysOf, ofRole } from "./fields";
import { FileButton, FileChip } from "./files";
import { Notices } from "./notices";
import { change, draftOf, edit, page, say, tell } from "./page";
import { cellsOf, Painter } from "./painter";
import { Terms } from "./parts";
import { usePuzzle } from "./puzzle";
import { placed, sketchIn, textOf } from "./sketch";
import { Sketcher } from "./sketcher";
import { SYNTAX } from "./starters";

const withCode = (text: string): (VNode | string)[] =>
  text.split("`").map((part, at) => (at % 2 ? <code>{part}</code> : part));

function OwnDraft({ draft, isText }: { draft: Draft; isText: boolean }): VNode {
  const { error, notices, recognised } = usePuzzle();
  const kind = recognised?.kind ?? "graph";
  const keep = (changes: Partial<Draft>): void => edit({ draft: { ...draft, ...changes } });
  const save = (): void => {
    download(asFileName(withStem(recognised?.name ?? draft.name, stemOf(draft.name))), draft.text);
    if (draft.estimates || Object.keys(draft.settings ?? {}).length > 0)
      tell(() =>
        say(
          "That file holds only the text. To keep the fields and the estimates too, use Share, then Save as a page.",
          "这个文件只有文字。要连同各项设置和估计值一起保存，请用“分享”中的“另存为网页”。",
        ),
      );
  };
  // What is being typed stays text, even once it could be drawn.
  const write = (text: string): void => edit({ draft: { ...draft, text }, settings: { way: "text" } });
  const own = [error ?? [], notices].flat().filter(({ place }) => place?.file === recognised?.name);
  return (
    <section class="draft">
      <div class="fields">
        <div class="field">
          <label for="name">{say("Name", "名称")}</label>
          <Input
            id="name"
            value={stemOf(draft.name)}
            set={(stem) => keep({ name: withStem(draft.name, stem), isNamed: true })}
          />
        </div>
        <Button onClick={save}>{say("Save", "保存")}</Button>
      </div>
      {!page.isKept && (
        <p class="notice warning">
          {say(
            "This browser cannot keep the draft. Save it before you leave.",
            "这个浏览器无法保留草稿，离开前请先保存。",
          )}
        </p>
      )}
      {isText && <Editor text={draft.text} notices={own} write={write} />}
      {!error && <Notices notices={notices} />}
      {isText && (
        <details class="help" open>
          <summary>{say("How to write it", "写法")}</summary>
          <Terms terms={(SYNTAX[kind] ?? SYNTAX.graph).map(([syntax, en, zh]) => [syntax, withCode(say(en, zh))])} />
        </details>
      )}
      {((kind === "graph" && isText) || draft.estimates) && (
        <div class="row">
          <FileButton
            id="estimates"
            label={say("Estimates from a file…", "从文件读入估计值……")}
            take={bringEstimates}
          />
          {draft.estimates && <FileChip file={draft.estimates} set={() => keep({ estimates: undefined })} />}
        </div>
      )}
    </section>
  );
}

/** The parts of a view that edit the user's own draft, if that is the puzzle. */
export function useEditing(): { editor?: VNode; tools?: VNode; canvas?: VNode } {
  const { settings } = page;
  const { about, error, recognised, fields } = usePuzzle();
  const draft = page.problem === OWN && draftOf(OWN);
  if (!draft) return {};
  const read = error ? undefined : about;
  const [cells, drawn] = [recognised?.kind === "maze" && cellsOf(draft.text, read), sketchIn(draft.text)];
  const sketch =
    drawn && !draft.estimates && !settings.start && !settings.goal ? drawn : read?.sketch ? placed(read.sketch) : drawn;
  const way = settings.way ?? (cells || drawn ? "draw" : "text");
  // A drawing shows the ends, the estimates and how the text was read, and its own text then says them all.
  const keep = (text: string, group?: string): void =>
    edit({
      draft: { ...draft, text, estimates: undefined },
      settings: cleared(keysOf(ofRole(fields, "end", "reading"))),
      group,
    });
  const drawing = cells ? (
    <Painter cells={cells} keep={keep} />
  ) : (
    sketch && <Sketcher sketch={sketch} keep={(changes) => keep(textOf({ ...sketch, ...changes }))} />
  );
  const canvas = way === "text" ? undefined : drawing;
  const labels = { draw: say("Draw", "画图"), text: say("Text", "文字") };
  return {
    editor: <OwnDraft draft={draft} isText={!canvas} />,
    tools: drawing && <Segments value={way} set={(way) => change({ way })} labels={labels} />,
    canvas,
  };
}
