// What the browser keeps. It may refuse to keep anything.

export function load(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`stategraph.${key}`) ?? "");
  } catch {
    return undefined;
  }
}

/** Returns whether it was kept. */
export function store(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(`stategraph.${key}`, JSON.stringify(value ?? null));
    return true;
  } catch {
    return false;
  }
}

export const loadList = <Item>(key: string): Item[] => Array.from((load(key) ?? []) as Item[]);
