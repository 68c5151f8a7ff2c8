import { type FileKind, type Flags, only } from "./protocol";

export interface Draft {
  /** As a file's. */
  name: string;
  text: string;
  /** Tells it from the draft that it replaced. */
  serial?: number;
  /** Whether the user gave the name, which then titles the figures. */
  isNamed?: boolean;
  estimates?: { name: string; text: string };
  /** What the fields beside it last said of the puzzle, such as its start. */
  settings?: Flags;
}

/** In the address, these stand for the puzzle of the user's draft, and for one that was handed out. */
export const OWN = "own";
export const SHARED = "shared";

/** Whether a file of this kind defines a puzzle by its rules, and so is no graph. */
export const isWritten = (kind: FileKind | undefined): boolean => kind === "rules" || kind === "pddl";

const isFile = (value: unknown): value is Draft =>
  typeof (value as Draft)?.name === "string" && typeof (value as Draft).text === "string";

/** Takes nothing on trust, since a link may hold anything. */
export function draftIn(found: unknown): Draft | undefined {
  if (!isFile(found)) return undefined;
  const { name, text, isNamed, estimates } = found;
  const settings = found.settings ?? {};
  return {
    name,
    text,
    isNamed: Boolean(isNamed),
    estimates: isFile(estimates) ? { name: estimates.name, text: estimates.text } : undefined,
    settings: only(settings, (key) => typeof settings[key] === "string"),
  };
}

export const stemOf = (name: string): string => name.replace(/(\.rules\.txt|\.[^.]*)$/i, "");

export const withStem = (name: string, stem: string): string => stem + (name.slice(stemOf(name).length) || ".txt");

/** A name may have signs that would make a path of it. */
export const asFileName = (name: string): string => name.replace(/[\\/]/g, "-");
