import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Change, isTyping } from "./address";
import type { Engine } from "./engine";
import type { Field } from "./fields";
import type { Catalog, Flags, Notice, Parameter, Progress, Reply, Request, Upload, Uploads } from "./protocol";
import type { About } from "./screen";
import type { Say } from "./words";

/** What every part of the page can reach. */
export interface Page {
  engine: Engine;
  catalog: Catalog;
  lang: string;
  say: Say;
  settings: Flags;
  change: Change;
  files: Uploads;
  setFiles: (changes: Uploads) => void;
}

/** The chosen puzzle, as every tab asks about it. */
export interface Puzzle {
  /** Undefined until it is known what kind of file the draft is. */
  flags: Flags | undefined;
  uploads: Uploads;
  /** Differs wherever the moves do. */
  identity: string;
  parameters: Parameter[];
  fields: Field[];
  /** The last that was not an error. */
  about: About | undefined;
  /** These stand beside the puzzle's fields, so a tab does not repeat them. */
  error: Notice | undefined;
  notices: Notice[];
  /** The name that the user gave the draft. */
  title: string | undefined;
}

export const PageContext = createContext(undefined as unknown as Page);
export const usePage = (): Page => useContext(PageContext);
export const PuzzleContext = createContext(undefined as unknown as Puzzle);
export const usePuzzle = (): Puzzle => useContext(PuzzleContext);
/** The fields on the screen, to which a message may lead. */
export const FieldsContext = createContext<Field[]>([]);

export interface Work {
  progress?: Progress;
  cancel: () => void;
}

export interface Asked<Answer> {
  request: Request | undefined;
  uploads: Uploads;
  /** The latest, which may be an error. */
  reply: Reply<Answer> | undefined;
  /** The latest that was none. */
  good: Reply<Answer> | undefined;
  /** Whether `good` answers the request as it is now. */
  isCurrent: boolean;
  work: Work | undefined;
  again: () => void;
}

const TYPING_MILLISECONDS = 200;

const serials = new WeakMap<Upload, number>();
let uploadCount = 0;

/** Tells files apart without a look at their bytes. */
function serialOf(file: Upload): number | undefined {
  if (!serials.has(file)) serials.set(file, ++uploadCount);
  return serials.get(file);
}

export const keyOf = (request: unknown, uploads: Uploads): string =>
  JSON.stringify([request, Object.values(uploads).flatMap((files) => files?.map(serialOf) ?? [])]);

/** Asks whenever the request changes, and drops the work on the one before. */
export function useReply<Answer>(engine: Engine, request: Request | undefined, uploads: Uploads = {}): Asked<Answer> {
  const [tries, setTries] = useState(0);
  const key = `${tries}${keyOf(request, uploads)}`;
  const known = useMemo(() => request && engine.known<Answer>(request, uploads), [key]);
  const [answered, setAnswered] = useState<{ key: string; reply: Reply<Answer> }>();
  const [work, setWork] = useState<Work>();
  useLayoutEffect(() => {
    if (!request || known) return;
    const control = new AbortController();
    let isWanted = true;
    const cancel = (): void => control.abort();
    const tell = (progress: Progress): void => void (control.signal.aborted || setWork({ progress, cancel }));
    const ask = async (): Promise<void> => {
      const reply = await engine.ask<Answer>(request, uploads, control.signal, tell);
      if (isWanted) setAnswered({ key, reply });
    };
    setWork({ cancel });
    const timer = setTimeout(ask, isTyping() ? TYPING_MILLISECONDS : 0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      cancel();
    };
  }, [key]);
  const last = useRef<{ reply?: Reply<Answer>; good?: Reply<Answer> }>({}).current;
  const current = known ?? (answered?.key === key ? answered.reply : undefined);
  last.reply = request && (current ?? last.reply);
  last.good = request && (current && !current.error ? current : last.good);
  return {
    request,
    uploads,
    reply: last.reply,
    good: last.good,
    isCurrent: current !== undefined && !current.error,
    work: request && !current ? (work ?? { cancel() {} }) : undefined,
    again: () => setTries(tries + 1),
  };
}

const remembered = new Map<string, unknown>();

/** State that outlasts a change of tab or language. Each key has its own. */
export function useRemembered<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [, redraw] = useState({});
  const set = (value: Value): void => {
    remembered.set(key, value);
    redraw({});
  };
  return [(remembered.get(key) as Value | undefined) ?? initial, set];
}
