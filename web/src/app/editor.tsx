import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { plainly } from "./notices";
import { say } from "./page";
import type { Notice } from "./protocol";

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
  text: string;
  write: (text: string) => void;
  /** Those about this text. */
  notices: Notice[];
}

export function Editor({ text, write, notices }: Props): VNode {
  const [frame, latest] = [useRef<HTMLDivElement>(null), useRef({ text, write })];
  latest.current = { text, write };
  const [view] = useState(() => {
    const follow = EditorView.updateListener.of(({ state, docChanged }) => {
      const { text, write } = latest.current;
      const typed = docChanged ? state.doc.toString() : text;
      if (typed !== text) write(typed);
    });
    const extensions = [
      lineNumbers(),
      history(),
      bracketMatching(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      language,
      syntaxHighlighting(colours),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": say("Text of the draft", "草稿的内容") }),
      follow,
    ];
    return new EditorView({ doc: text, extensions });
  });
  useLayoutEffect(() => {
    frame.current?.append(view.dom);
    return () => view.destroy();
  }, []);
  // At once, since a later effect would undo what has been typed meanwhile.
  useLayoutEffect(() => {
    const shown = view.state.doc;
    if (shown.toString() !== text) view.dispatch({ changes: { from: 0, to: shown.length, insert: text } });
  }, [text]);
  useEffect(() => {
    const marks = notices.flatMap((notice) => underlined(view.state.doc, notice));
    view.dispatch(setDiagnostics(view.state, marks));
  }, [JSON.stringify(notices)]);
  return <div ref={frame} class="text-frame" />;
}
