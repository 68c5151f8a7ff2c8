import { useEffect, useState } from "preact/hooks";

export interface Draft {
  name: string;
  text: string;
  /** Whether it has changes that no file has. */
  isChanged: boolean;
}

const KEY = "stategraph.draft";

function stored(): Draft | undefined {
  try {
    const draft = JSON.parse(localStorage.getItem(KEY) ?? "");
    return typeof draft.name === "string" && typeof draft.text === "string" ? draft : undefined;
  } catch {
    return undefined;
  }
}

export function kindOf(name: string): string {
  const extension = name.toLowerCase().split(".").at(-1) ?? "";
  if (/\.rules(\.txt)?$/i.test(name)) return "rules";
  return extension === "json" ? "json" : ["dot", "gv"].includes(extension) ? "dot" : "csv";
}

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
