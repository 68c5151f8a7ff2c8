import { useEffect, useRef, useState } from "preact/hooks";
import { partOfPage } from "./engine";
import type { Flags } from "./protocol";

/** An undefined value takes the setting away. */
export type Change = (changes: Record<string, string | undefined>) => void;

/** Changes of one setting that follow each other as quickly as this are one for the browser's Back. */
const TYPING_MILLISECONDS = 1500;
/** Back passes over a change of these alone. */
const PASSING = ["step", "rank", "encoding", "file-encoding"];
/** What is the reader's way of working, and so outlasts a change of puzzle. */
const OF_THE_READER =
  /^(lang|tab|course|table|mark|theme|dpi|appendix|sheets|(tree-)?page|((check|sweep|report)-)?(search|prune|ties|goal-test))$/;

let typedAt = -Infinity;
addEventListener(
  "input",
  ({ target }) => {
    if (target instanceof Element && target.closest("textarea, [type=text], [contenteditable]")) typedAt = Date.now();
  },
  true,
);

/** Whether what is happening now comes from a key that was just typed. */
export const isTyping = (): boolean => Date.now() - typedAt < 100;

export const addressOf = (settings: Flags): string => `#${new URLSearchParams(settings)}`;

/** The settings that a page was saved with. */
export const handout: Flags = Object.fromEntries(new URLSearchParams(partOfPage("handout").slice(1)));

/** A draft is too long to repeat in the address of the page that holds it. */
export function withoutDraft({ draft: _, ...settings }: Flags): Flags {
  return settings;
}

function inAddress(): Flags {
  const settings = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (location.hash.length <= 1) return withoutDraft(handout);
  // The derivation was once among the tables.
  if (settings.table !== "solve") return settings;
  return { ...settings, table: "stats", ...(settings.tab === "tables" && { tab: "solve", derivation: "on" }) };
}

/** The changes that take away all that belongs to the puzzle. */
export const forgetting = (settings: Flags): Record<string, undefined> =>
  Object.fromEntries(Object.keys(settings).flatMap((key) => (OF_THE_READER.test(key) ? [] : [[key, undefined]])));

/** The settings, kept in the address. */
export function useSettings(): [Flags, Change] {
  const [settings, setSettings] = useState(inAddress);
  const latest = useRef({ settings, typed: "", at: 0 });
  useEffect(() => {
    const follow = (): void => {
      latest.current = { settings: inAddress(), typed: "", at: 0 };
      setSettings(latest.current.settings);
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const change: Change = (changes) => {
    const before = latest.current;
    const keys = Object.keys(changes);
    // With other solutions, the best comes first again.
    const outdated = keys.some((key) => /^(start$|goal$|set\.)/.test(key)) && { rank: undefined };
    const kept = Object.entries({ ...before.settings, ...outdated, ...changes }).filter(
      ([, value]) => value !== undefined,
    );
    const changed = Object.fromEntries(kept) as Flags;
    if (addressOf(changed) === addressOf(before.settings)) return;
    const goesOn = before.typed === keys.join() && Date.now() - before.at < TYPING_MILLISECONDS;
    latest.current = { settings: changed, typed: isTyping() ? keys.join() : "", at: Date.now() };
    setSettings(changed);
    const isPassing = goesOn || keys.every((key) => PASSING.includes(key));
    history[isPassing ? "replaceState" : "pushState"](null, "", addressOf(changed));
  };
  return [settings, change];
}
