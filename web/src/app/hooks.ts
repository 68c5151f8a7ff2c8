import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ask, known } from "./engine";
import { isTyping, redraw } from "./page";
import type { Notice, Reply, Request, Uploads } from "./protocol";
import { loadList, store } from "./storage";

const TYPING_MILLISECONDS = 200;
const MOST_REMEMBERED = 100;

export interface Replies<Answer> {
  /** The latest, and its error if it is one. */
  reply?: Reply<Answer>;
  error?: Notice;
  /** The latest that was no error, and its answer. */
  good?: Reply<Answer>;
  answer?: Answer;
  /** That answer, if it is to the request as it is now. */
  current?: Answer;
  /** It is there while the engine works. */
  cancel?: () => void;
  again: () => void;
}

/** Asks whenever the request or a file changes, and drops the work on the one before. */
export function useReply<Answer>(request: Request | undefined, uploads: Uploads): Replies<Answer> {
  const [tries, setTries] = useState(0);
  const files = Object.values(uploads).flatMap((files = []) => files);
  const job = useMemo(
    () => ({ control: new AbortController(), reply: request && files.length === 0 ? known<Answer>(request) : null }),
    [
      tries,
      JSON.stringify(request),
      ...files.flatMap(({ name, text, bytes, encoding }) => [name, text, bytes, encoding]),
    ],
  );
  const cancel = (): void => job.control.abort();
  useLayoutEffect(() => {
    if (!request || job.reply) return;
    const work = async (): Promise<void> => {
      job.reply = await ask<Answer>(request, uploads, job.control.signal);
      redraw();
    };
    const timer = setTimeout(work, isTyping() ? TYPING_MILLISECONDS : 0);
    return () => {
      clearTimeout(timer);
      cancel();
    };
  }, [job]);
  const last = useRef<Pick<Replies<Answer>, "reply" | "good">>({}).current;
  const fresh = job.reply && !job.reply.error ? job.reply : undefined;
  last.reply = request && (job.reply ?? last.reply);
  last.good = request && (fresh ?? last.good);
  return {
    ...last,
    error: last.reply?.error,
    answer: last.good?.answer,
    current: fresh?.answer,
    cancel: request && !job.reply ? cancel : undefined,
    again: () => setTries(tries + 1),
  };
}

const remembered = new Map(loadList<[string, unknown]>("progress"));

/** State that outlasts a change of view or language, and a reload. Each key has its own. */
export function useRemembered<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const set = (value: Value): void => {
    remembered.delete(key);
    remembered.set(key, value);
    store("progress", [...remembered].slice(-MOST_REMEMBERED));
    redraw();
  };
  return [(remembered.get(key) as Value | undefined) ?? initial, set];
}

/** Listens to the window while the component is shown. */
export function useEvent<Heard extends Event>(type: string, listener: (event: Heard) => void): void {
  useEffect(() => {
    addEventListener(type, listener as EventListener);
    return () => removeEventListener(type, listener as EventListener);
  });
}
