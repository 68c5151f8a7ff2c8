// The page's one state: all that the user has set, written or opened, with one history of its changes.
// Components read it as they are drawn, and every change draws them all again.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { addressOf, handout, inAddress, USUAL_PUZZLE, writeAddress } from "./address";
import { type Draft, draftIn, OWN, SHARED, stemOf } from "./draft";
import { CATALOGS } from "./engine";
import { sharedDraft } from "./link";
import { PLACES, placeOf } from "./places";
import { type Catalog, type Changes, type Declared, type Flags, only, type Uploads } from "./protocol";
import { load, loadList, store } from "./storage";

/** What Undo brings back. */
interface Workspace {
  settings: Flags;
  draft: Draft | undefined;
  files: Uploads;
}

interface Edit {
  settings?: Changes;
  draft?: Draft;
  files?: Uploads;
  /** Edits of one group that follow each other are one step of the history. */
  group?: string;
  /** Whether it only follows from the last edit, and is undone with it. */
  isConsequence?: boolean;
}

type News = () => ComponentChildren;

/** Keys that follow each other as quickly as this are one edit. */
const TYPING_MILLISECONDS = 1500;
/** The group of the edits that another window makes to the draft. */
const ELSEWHERE = "elsewhere";
const MOST_STEPS = 200;
/** So much of the history outlasts the page. More could crowd the draft itself out of the browser's storage. */
const MOST_CHARACTERS_KEPT = 1_000_000;
/** The browser's Back passes over a change of these alone. */
const PASSING = ["step", "rank", "encoding", "file-encoding"];
/** Nor is a change of these alone a step to undo, since they only say where the user looks. */
const OF_THE_VIEW = [...PASSING, "tab", "lang", "on", "way", "mark"];

class Page {
  settings = inAddress(location);
  draft = draftIn(load("draft"));
  files: Uploads = {};
  past = loadList<Workspace>("history");
  future: Workspace[] = [];
  /** Whether the browser has kept the draft. */
  isKept = true;
  /** What was handed out. Its draft is undefined while it is unpacked, and null if it is damaged or missing. */
  shared: { packed: string; draft?: Draft | null } = { packed: "", draft: null };
  news?: News;
  /** Whether the news is of what Undo would take back. */
  isUndoable = false;

  get lang(): "en" | "zh" {
    return (this.settings.lang ?? navigator.language).startsWith("zh") ? "zh" : "en";
  }
  get catalog(): Catalog {
    return CATALOGS[this.lang];
  }
  /** The name of the puzzle that is shown. */
  get problem(): string {
    return this.settings.problem ?? USUAL_PUZZLE;
  }
  get view(): string {
    return placeOf(this.settings.tab) ? this.settings.tab : "figure";
  }
  get place(): string {
    return placeOf(this.view) as string;
  }
}

export const page = new Page();

/** The words in the reader's language. Each `#` stands for one value. */
export const say = (en: string, zh: string, ...values: (string | number)[]): string =>
  (page.lang === "zh" ? zh : en).replace(/#/g, () => String(values.shift()));

export const pair = (name: string, value: string): string => say("#: #", "#：#", name, value);
export const viewName = (view: string): string => say(...PLACES[placeOf(view) as string].views[view]);

export const newRules = (): Draft => ({
  name: `${say("My rules", "我的规则")}.rules`,
  text: page.catalog.examples[0].text,
});
/** For an address that names the user's draft, where they have none. */
const BLANK = newRules();

export function draftOf(problem: string): Draft | undefined {
  if (problem === OWN) return page.draft ?? (page.problem === OWN ? BLANK : undefined);
  return (problem === SHARED && page.shared.draft) || undefined;
}

/** The name that the user gave the draft that is shown. */
export function draftTitle(): string | undefined {
  const draft = draftOf(page.problem);
  return draft?.isNamed ? stemOf(draft.name) : undefined;
}

export const puzzleOptions = (): Declared[] =>
  page.catalog.options.solve.filter(({ heading, role }) => heading === "puzzle" && role !== "apart");

/** The settings that say what the puzzle is. */
export const puzzleSettings = (settings: Changes): Flags =>
  only(settings, (key) => key.startsWith("set.") || puzzleOptions().some((option) => option.key === key));

let setVersion: ((version: object) => void) | undefined;
export const redraw = (): void => setVersion?.({});

/** For the component that holds all the others. */
export function useRedrawing(): void {
  setVersion = useState({})[1];
}

/** Says what has just happened, until the next thing does. */
export function tell(news?: News, isUndoable = false): void {
  Object.assign(page, { news, isUndoable });
  redraw();
}

export const isInText = ({ target }: Event): boolean =>
  target instanceof Element && target.closest("textarea, [type=text], [contenteditable]") !== null;

let typedAt = -Infinity;
addEventListener(
  "input",
  (event) => {
    if (isInText(event)) typedAt = Date.now();
  },
  true,
);

/** Whether what is happening now comes from a key that was just typed. */
export const isTyping = (): boolean => Date.now() - typedAt < 100;

async function unpackShared(): Promise<void> {
  const packed = page.settings.draft ?? handout.draft ?? "";
  if (packed === page.shared.packed) return;
  const shared: Page["shared"] = { packed };
  page.shared = shared;
  shared.draft = await sharedDraft(packed).catch(() => null);
  redraw();
}

function become({ settings, draft, files }: Workspace): void {
  if (draft !== page.draft) page.isKept = store("draft", draft);
  Object.assign(page, { settings, draft, files });
  unpackShared();
  redraw();
}

const now = (): Workspace => ({ settings: page.settings, draft: page.draft, files: page.files });
let last = { group: "", at: 0 };

function remember(): void {
  page.past = [...page.past.slice(-MOST_STEPS), now()];
  page.future = [];
  if (page.isUndoable) tell();
}

function keepHistory(): void {
  let size = 0;
  const fits = (step: Workspace): boolean => {
    size += JSON.stringify(step).length;
    return size <= MOST_CHARACTERS_KEPT;
  };
  const steps = page.past.map((step) => ({ ...step, files: {} }));
  store("history", steps.reverse().filter(fits).reverse());
}

function edited({ settings: changes = {}, draft = page.draft, files }: Edit): Workspace {
  // Another question is answered from its first step, and its best solution comes first.
  const isSameQuestion =
    draft === page.draft && Object.keys(changes).every((key) => ["lang", "on", "derivation"].includes(key));
  const isSamePuzzle = Object.keys(puzzleSettings(changes)).length === 0;
  const all: Changes = {
    ...page.settings,
    ...(!isSameQuestion && { step: undefined }),
    ...(!isSamePuzzle && { rank: undefined }),
    ...changes,
  };
  const settings = only(all, (key) => all[key] !== undefined);
  const isTheDrafts = draft && !isSamePuzzle && settings.problem === OWN;
  return {
    settings,
    draft: isTheDrafts ? { ...draft, settings: puzzleSettings(settings) } : draft,
    files: { ...page.files, ...files },
  };
}

export function edit(change: Edit): void {
  const [next, keys] = [edited(change), Object.keys(change.settings ?? {})];
  const isMoved = addressOf(next.settings) !== addressOf(page.settings);
  if (!isMoved && !change.draft && !change.files) return;
  const group = change.group ?? (isTyping() ? `typing ${keys}` : "");
  const isRecent = change.group !== undefined || Date.now() - last.at < TYPING_MILLISECONDS;
  const goesOn = change.isConsequence || (group !== "" && group === last.group && isRecent);
  if (!goesOn && (change.draft || change.files || keys.some((key) => !OF_THE_VIEW.includes(key)))) remember();
  last = { group, at: Date.now() };
  if (change.draft && !goesOn) keepHistory();
  become(next);
  if (isMoved) writeAddress(next.settings, !goesOn && keys.some((key) => !PASSING.includes(key)));
}

export const change = (settings: Changes): void => edit({ settings });

function travel(from: Workspace[], to: Workspace[]): void {
  const [{ lang }, next] = [page.settings, from.pop()];
  tell();
  if (!next) return;
  to.push(now());
  last.group = "";
  become({ ...next, settings: { ...next.settings, ...(lang && { lang }) } });
  writeAddress(page.settings, false);
}

export const undo = (): void => travel(page.past, page.future);
export const redo = (): void => travel(page.future, page.past);

addEventListener("hashchange", ({ newURL }) => {
  remember();
  become({ ...now(), settings: inAddress(new URL(newURL)) });
});
addEventListener("storage", ({ key }) => {
  const draft = key?.endsWith(".draft") && draftIn(load("draft"));
  if (!draft) return;
  if (last.group !== ELSEWHERE) remember();
  last.group = ELSEWHERE;
  // Keeping it again would only send it back to the other window.
  page.draft = draft;
  if (page.problem === OWN) tell(() => say("Another window has changed your draft.", "另一个窗口修改了草稿。"), true);
  redraw();
});
addEventListener("pagehide", keepHistory);
unpackShared();
