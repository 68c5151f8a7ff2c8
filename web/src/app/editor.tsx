import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { download } from "../explorer/dom";
import { type Draft, kindOf } from "./draft";
import { FileButton } from "./form";
import { plainly, Told } from "./notices";
import type { Notice, Upload } from "./protocol";
import { usePage } from "./state";

/** Colours only what rule files and DOT have in common. Their grammar is the engine's business. */
const language = StreamLanguage.define({
  token(stream) {
    if (stream.match(/^(#|\/\/).*/)) return "comment";
    if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
    if (stream.match(/^\d+/)) return "number";
    if (stream.sol() && stream.match(/^[a-z]+(?= )/)) return "keyword";
    if (!stream.match(/^[\p{L}\p{N}_]+/u)) stream.next();
    return null;
  },
});
const colours = HighlightStyle.define([
  { tag: tags.comment, color: "#616e7c" },
  { tag: tags.string, color: "#0b6b4f" },
  { tag: tags.number, color: "#a14b00" },
  { tag: tags.keyword, color: "#14509e" },
]);

function underlined(text: Text, notice: Notice): Diagnostic[] {
  if (!notice.place || notice.place.line > text.lines) return [];
  const line = text.line(Math.max(notice.place.line, 1));
  // The engine counts characters, and the editor UTF-16 units.
  const [from, to] = notice.place.columns?.map(
    (column) => line.from + [...line.text].slice(0, column).join("").length,
  ) ?? [line.from, line.to];
  return [{ from, to, severity: notice.kind === "error" ? "error" : "warning", message: plainly(notice) }];
}

interface Props {
  draft: Draft;
  keep: (draft: Draft) => void;
  isKept: boolean;
  notices: Notice[];
}

export function Editor({ draft, keep, isKept, notices }: Props): VNode {
  const { say, catalog, engine, settings } = usePage();
  const [frame, view, latest] = [useRef<HTMLDivElement>(null), useRef<EditorView>(null), useRef(draft)];
  const [error, setError] = useState<Notice>();
  latest.current = draft;
  useEffect(() => {
    const follow = EditorView.updateListener.of(({ state, docChanged }) => {
      const text = docChanged ? state.doc.toString() : latest.current.text;
      if (text !== latest.current.text) keep({ ...latest.current, text, isChanged: true });
    });
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      bracketMatching(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      language,
      syntaxHighlighting(colours),
      EditorView.contentAttributes.of({ "aria-label": say("editor") }),
      follow,
    ];
    view.current = new EditorView({ doc: draft.text, parent: frame.current as HTMLElement, extensions });
    return () => view.current?.destroy();
  }, []);
  // At once, since a later effect would undo what has been typed meanwhile.
  useLayoutEffect(() => {
    const [shown, insert] = [view.current?.state.doc, draft.text];
    if (shown && shown.toString() !== insert)
      view.current?.dispatch({ changes: { from: 0, to: shown.length, insert } });
  }, [draft.text]);
  useEffect(() => {
    const state = view.current?.state;
    const own = notices.filter(({ place }) => place?.file === draft.name);
    if (state)
      view.current?.dispatch(
        setDiagnostics(
          state,
          own.flatMap((notice) => underlined(state.doc, notice)),
        ),
      );
  }, [JSON.stringify(notices)]);

  const replace = (name: string, text: string): void => {
    if (!latest.current.isChanged || confirm(say("replace")))
      keep({ name, text: text.replace(/\r\n?/g, "\n"), isChanged: false });
  };
  const open = async (opened: Upload): Promise<void> => {
    const flags = {
      lang: document.documentElement.lang.slice(0, 2),
      ...(settings.encoding ? { encoding: settings.encoding } : {}),
    };
    const reply = await engine.ask({ command: "decode", flags, formats: [] }, { opened });
    setError(reply.error);
    if (reply.text !== undefined) replace(opened.name, reply.text);
  };
  const takeExample = (chooser: HTMLSelectElement): void => {
    const example = catalog.examples[chooser.selectedIndex - 1];
    chooser.selectedIndex = 0;
    if (example) replace(example.name, example.text);
  };
  const save = (): void => {
    download(draft.name, draft.text);
    keep({ ...draft, isChanged: false });
  };
  return (
    <section class="editor">
      <div class="row">
        <select id="examples" aria-label={say("examples")} onChange={(event) => takeExample(event.currentTarget)}>
          <option>{say("examples")}</option>
          {catalog.examples.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <select
          aria-label={say("kind")}
          value={kindOf(draft.name)}
          onChange={(event) =>
            keep({ ...draft, name: draft.name.replace(/(\.\w+)*$/, `.${event.currentTarget.value}`) })
          }
        >
          {["rules", "dot", "csv", "json"].map((kind) => (
            <option key={kind} value={kind}>
              {say(`kind=${kind}`)}
            </option>
          ))}
        </select>
        <FileButton label={say("open")} onFile={open} />
        <button type="button" onClick={save}>
          {say("save")}
        </button>
      </div>
      {error && <Told notice={error} />}
      {!isKept && <p class="notice warning">{say("notKept")}</p>}
      <div ref={frame} class="text-frame" />
    </section>
  );
}
