// Where a file or a text goes that is opened, dropped or pasted. No way loses anything, since each can be undone.

import { Button } from "./controls";
import { type Draft, isWritten, OWN } from "./draft";
import { ask } from "./engine";
import { flagsOf, forgetting } from "./fields";
import { FileChip, hand, read } from "./files";
import { Told, tellError } from "./notices";
import { draftOf, edit, page, puzzleOptions, say, tell } from "./page";
import type { OpenedFile, Upload } from "./protocol";
import { kindRequest } from "./puzzle";

const NO_TEXT = /\.(png|jpe?g|gif|webp|pdf|docx?|pptx?|zip)$/i;
/** A screenshot of a program, or what it printed. */
const OUTPUT = /\.(png|jpe?g|txt|log|out)$/i;

/** Makes it the draft, and turns to this view. */
export function replace({ name, text }: Draft, tab = page.place === "teach" ? "figure" : page.view): void {
  const isReported = page.settings.cases?.includes(`problem=${OWN}`);
  const isCompleted = text.includes(page.draft?.text ?? "");
  edit({ draft: { name, text, serial: Date.now() }, settings: { ...forgetting(), problem: OWN, tab } });
  if (isCompleted) tell();
  else
    tell(
      () =>
        isReported
          ? say(
              "This has replaced your draft, in the report's experiments too.",
              "原来的草稿已被替换，报告中的实验也随之改变。",
            )
          : say("This has replaced your draft.", "原来的草稿已被替换。"),
      true,
    );
}

function join({ name, text }: OpenedFile): void {
  const draft = draftOf(OWN);
  if (draft) edit({ draft: { ...draft, estimates: { name, text } } });
  tell(() => say("# now gives the graph's estimates.", "# 已作为这张图的估计值。", name), true);
}

/** Calls `use` with the file's text, unless it has none. It may then be read in another encoding or from another sheet. */
async function open(file: Upload, use: (opened: OpenedFile, file: Upload) => unknown, sheet?: string): Promise<void> {
  if (NO_TEXT.test(file.name))
    return tellError(
      say(
        "# cannot be read. Open a workbook or a file of text, or copy the text and paste it here.",
        "无法读取 #。请打开 Excel 或文本文件，或者把文字复制后粘贴到这里。",
        file.name,
      ),
    );
  const { answer, error } = await ask<OpenedFile>(kindRequest(sheet, page.draft?.text), { file: [file] });
  if (!error && answer.kind !== "key" && !answer.text.trim())
    return tellError(say("# is empty.", "# 是空的。", file.name));
  if (!error) await use(answer, file);
  // The only question here is that of the sheet, which is no setting but part of the opening.
  const sheets = error ? (error.readings ?? []).map(({ options }) => options[0][1]) : answer.otherSheets;
  if (error || file.encoding || sheets.length > 0)
    tell(() => (
      <>
        <FileChip file={file} set={(changed) => (changed ? open(changed, use) : tell())} />
        {error ? (
          <Told notice={{ ...error, readings: undefined }} />
        ) : (
          sheets.length > 0 && say("Read another sheet instead:", "改为读取别的工作表：")
        )}
        {sheets.map((sheet) => (
          <Button onClick={() => open(file, use, sheet)}>{sheet}</Button>
        ))}
      </>
    ));
}

/** Whether the graph that is shown can take this as its estimates. */
async function fitsAsEstimates(opened: OpenedFile): Promise<boolean> {
  const draft = page.problem === OWN && draftOf(OWN);
  if (!draft) return false;
  const flags = { graph: draft.name, ...flagsOf(puzzleOptions()) };
  const uploads = { graph: [draft], estimates: [opened] };
  return !(await ask({ command: "solve", flags, wanted: { for: "about" } }, uploads)).error;
}

async function place(opened: OpenedFile, file: Upload): Promise<void> {
  const { kind, isDoubtful } = opened;
  if (kind === "key" || kind === "answers")
    return hand(file, kind === "key" ? "key" : "file", { tab: "check", mark: "file" });
  if (kind === "graph" && (await fitsAsEstimates(opened))) return join(opened);
  if (!isDoubtful || !page.draft) return replace(opened);
  tell(() => (
    <>
      {say("It is not clear what # is, so your draft stays.", "不能确定 # 是什么，草稿没有改动。", file.name)}
      <Button onClick={() => replace(opened, "figure")}>{say("Open it as the draft", "仍作为草稿打开")}</Button>
      <Button onClick={() => join(opened)}>{say("Use it as estimates", "作为估计值")}</Button>
    </>
  ));
}

export async function bring(file: Upload): Promise<void> {
  const { view, settings } = page;
  if (!["report", "homework", "check"].includes(view)) return open(file, place);
  // Programs, class lists and diagrams may all look like graphs, so here the view tells what a file is.
  const kind = (await ask<OpenedFile | null>(kindRequest(), { file: [file] })).answer?.kind;
  if (view === "report" && !isWritten(kind)) return hand(file, OUTPUT.test(file.name) ? "attach" : "source");
  if (isWritten(kind) || kind === "maze" || kind === "key" || NO_TEXT.test(file.name)) return open(file, place);
  if (view === "homework") return hand(file, "roster");
  const isDiagram =
    settings.mark === "diagram" ? kind !== "answers" : kind === "graph" && !/\.(csv|txt|xls\w?|ods)$/i.test(file.name);
  const mark = isDiagram ? "diagram" : "file";
  hand(file, mark, { mark });
}

/** The graph's own workbook may have the estimates on another sheet, which is then offered. */
export const bringEstimates = (file: Upload): Promise<void> =>
  open(file, (opened) => opened.text !== page.draft?.text && join(opened));

async function take(event: Event, data: DataTransfer | null, text = ""): Promise<void> {
  const files = Array.from(data?.files ?? []);
  if (files.length === 0 && !text.trim()) return;
  event.preventDefault();
  event.stopPropagation();
  if (text) return bring({ name: `${say("Pasted", "粘贴的内容")}.txt`, text });
  for (const file of files) await read(file, bring);
}

addEventListener("dragover", (event) => event.preventDefault());
// Before the editor, which would take a dropped file for UTF-8 text.
addEventListener("drop", (event) => take(event, event.dataTransfer), true);
addEventListener("paste", (event) => {
  // The editor may have taken the target out of the page by now.
  const isInField = event.defaultPrevented || (event.target as Element).closest?.("input, textarea, [contenteditable]");
  if (!isInField) take(event, event.clipboardData, event.clipboardData?.getData("text/plain"));
});
