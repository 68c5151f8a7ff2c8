import { useEffect, useState } from "preact/hooks";
import type { Flags } from "./protocol";

export interface Draft {
  /** As a file's. */
  name: string;
  text: string;
  /** Whether it has changes that no file has. */
  isChanged: boolean;
  /** Whether the user gave the name, which then titles the figures. */
  isNamed?: boolean;
  estimates?: { name: string; text: string };
  /** What the fields beside it last said of the puzzle, such as its start. */
  settings?: Flags;
}

const KEY = "stategraph.draft";

const isFile = (value: Partial<Draft> | undefined): value is Draft =>
  typeof value?.name === "string" && typeof value.text === "string";

/** Takes nothing on trust, since a link may hold anything. */
export function draftIn(json: string): Draft | undefined {
  try {
    const found = JSON.parse(json);
    if (!isFile(found)) return undefined;
    const { name, text, isChanged, isNamed, estimates } = found;
    const settings = Object.entries(found.settings ?? {}).filter(([, value]) => typeof value === "string");
    return {
      name,
      text,
      isChanged: Boolean(isChanged),
      isNamed: Boolean(isNamed),
      estimates: isFile(estimates) ? { name: estimates.name, text: estimates.text } : undefined,
      settings: Object.fromEntries(settings),
    };
  } catch {
    return undefined;
  }
}

function stored(): Draft | undefined {
  try {
    return draftIn(localStorage.getItem(KEY) ?? "");
  } catch {
    return undefined;
  }
}

export const stemOf = (name: string): string => name.replace(/(\.rules\.txt|\.[^.]*)$/i, "");

export const withStem = (name: string, stem: string): string => stem + (name.slice(stemOf(name).length) || ".txt");

export const withText = (draft: Draft, text: string): Draft => ({ ...draft, text, isChanged: true });

/** A name may have signs that would make a path of it. */
export const asFileName = (name: string): string => name.replace(/[\\/]/g, "-");

/** The draft, a way to change it, and whether the browser has kept it. Other windows follow it. */
export function useDraft(): [Draft | undefined, (draft: Draft) => void, boolean] {
  const [draft, setDraft] = useState(stored);
  const [isKept, setKept] = useState(true);
  useEffect(() => {
    const follow = (): void => setDraft((own) => stored() ?? own);
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, []);
  const keep = (changed: Draft): void => {
    setDraft(changed);
    try {
      localStorage.setItem(KEY, JSON.stringify(changed));
      setKept(true);
    } catch {
      setKept(false);
    }
  };
  return [draft, keep, isKept];
}
