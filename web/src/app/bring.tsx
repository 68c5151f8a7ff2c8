import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { forgetting } from "./address";
import { type Draft, stemOf } from "./draft";
import { FileChip, read } from "./files";
import { Told } from "./notices";
import { toBase64 } from "./packing";
import { asUpload, type Notice, type Upload } from "./protocol";
import type { Brought } from "./screen";
import { OWN } from "./share";
import type { Page } from "./state";
import { markedIn } from "./tabs/check";

/** The ways in which something new comes to the page. */
export interface Bringer {
  /** Makes it the draft, after a question if that would lose something. */
  replace: (draft: Draft) => void;
  bring: (file: Upload) => void;
  bringEstimates: (file: Upload) => void;
  /** The file that could not be read, or was given an encoding, with the choice of another. */
  banner: VNode | undefined;
  /** Counts the drafts. */
  serial: number;
}

interface Opened {
  file?: Upload;
  error?: Notice;
  again?: (file: Upload) => void;
}

const isWorkbook = ({ bytes }: Upload): boolean => ["50,4b,3,4", "d0,cf,11,e0"].includes(signature(bytes));
const signature = (bytes: Uint8Array): string => Array.from(bytes.slice(0, 4), (byte) => byte.toString(16)).join();

export function useBringer(page: Page, draft: Draft | undefined, keep: (draft: Draft) => void): Bringer {
  const [opened, setOpened] = useState<Opened>();
  const [serial, setSerial] = useState(0);
  // Reading a file takes a while, in which these may change.
  const latest = useRef({ page, draft });
  latest.current = { page, draft };

  const replace = (wanted: Draft): void => {
    const { page, draft } = latest.current;
    if (draft?.isChanged && !confirm(page.say("replace"))) return;
    keep(wanted);
    setSerial((old) => old + 1);
    const tab = page.settings.tab === "check" ? undefined : page.settings.tab;
    page.change({ ...forgetting(page.settings), problem: OWN, tab });
  };
  const recognise = async (file: Upload, again: Opened["again"]): Promise<Brought | undefined> => {
    const request = { command: "list", flags: { lang: latest.current.page.lang }, wish: { for: "kind" as const } };
    const { answer, error } = await page.engine.ask<Brought>(request, { file: [file] });
    setOpened(error || file.encoding ? { file, error, again } : undefined);
    return error ? undefined : answer;
  };
  const mark = (file: Upload, marked: string): void => {
    setOpened(undefined);
    page.setFiles({ [marked]: [file] });
    page.change({ tab: "check", mark: marked });
  };
  const bring = async (file: Upload, isDropped = false): Promise<void> => {
    const { settings } = latest.current.page;
    const brought = await recognise(file, bring);
    // Answers and diagrams look like graphs, so the tab that they are dropped on tells.
    if (isDropped && settings.tab === "check" && brought?.kind !== "rules" && brought?.kind !== "maze")
      mark(file, markedIn(settings) === "diagram" && brought?.kind !== "answers" ? "diagram" : "file");
    else if (brought?.kind === "answers") mark(file, "file");
    else if (brought) {
      const workbook = isWorkbook(file) ? toBase64(file.bytes) : undefined;
      replace({ name: brought.name, text: brought.text, isChanged: false, workbook });
    }
  };
  const bringEstimates = async (file: Upload): Promise<void> => {
    const text = (await recognise(file, bringEstimates))?.text;
    const name = isWorkbook(file) ? `${stemOf(file.name)}.csv` : file.name;
    const { draft } = latest.current;
    if (draft && text !== undefined) keep({ ...draft, estimates: { name, text } });
  };

  useEffect(() => {
    const take = async (event: DragEvent | ClipboardEvent): Promise<void> => {
      const isDrop = "dataTransfer" in event;
      const data = isDrop ? event.dataTransfer : event.clipboardData;
      const isInField = (event.target as Element).closest?.("input, textarea, [contenteditable]");
      const [dropped, text] = [data?.files[0], data?.getData("text/plain")];
      if (isDrop ? !dropped : isInField || !(dropped || text?.trim())) return;
      event.preventDefault();
      event.stopPropagation();
      const { page } = latest.current;
      const file =
        text && !isDrop ? asUpload({ name: `${page.say("pasted")}.txt`, text }) : await read(dropped as File, page);
      if ("kind" in file) setOpened({ error: file });
      else bring(file, true);
    };
    addEventListener("dragover", (event) => event.preventDefault());
    // Before the editor, which would take a dropped file for UTF-8 text.
    addEventListener("drop", take, true);
    addEventListener("paste", take);
  }, []);

  const banner = opened && (
    <div class="banner row">
      {opened.file && (
        <FileChip file={opened.file} set={(file) => (file ? opened.again?.(file) : setOpened(undefined))} />
      )}
      {opened.error && <Told notice={opened.error} />}
    </div>
  );
  return { replace, bring, bringEstimates, banner, serial };
}
