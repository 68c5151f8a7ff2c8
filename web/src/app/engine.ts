// The engine in its worker, which does one job at a time. The window hears of that job's "progress".

import type { Catalog, FromWorker, Notice, Progress, Reply, Request, ToWorker, Upload, Uploads } from "./protocol";

/** Work that is no longer wanted gets this long to end by itself, which keeps its graph. */
const GRACE_MILLISECONDS = 400;
const OWN_FONTS = ["regular", "bold"];
const CANCELLED: Notice = { kind: "cancelled", text: "" };

interface Job {
  request: Request;
  uploads: Uploads;
  resolve: (reply: Reply) => void;
}

export const partOfPage = (id: string): string => document.getElementById(id)?.textContent ?? "";

const heard = (event: string): Promise<unknown> =>
  new Promise((resolve) => addEventListener(event, resolve, { once: true }));

/** The page is running before the browser has read the rest of its file. */
export const wholePage = heard("DOMContentLoaded");
const packed = heard("engine").then(() => partOfPage("engine"));
const script = URL.createObjectURL(new Blob([partOfPage("worker")], { type: "text/javascript" }));

/** What the engine answered when the page was built, by request. */
const first = new Map<string, string>(JSON.parse(partOfPage("first")));
export const known = <Answer>(request: Request): Reply<Answer> | null =>
  JSON.parse(first.get(JSON.stringify(request)) ?? "null");

const catalogIn = (lang: string): Catalog =>
  known({ command: "list", flags: { lang }, wanted: { for: "catalog" } })?.catalog as Catalog;
export const CATALOGS = { en: catalogIn("en"), zh: catalogIn("zh") };

const fontsSent = new Set<Upload | string>();
let queue: Job[] = [];
let running: Job | undefined;
let compiled: WebAssembly.Module | undefined;
let worker: Promise<Worker> | undefined;

const failure = (error: Notice): Reply => ({ files: [], notices: [], formats: [], answer: null, error });
const report = (detail?: Progress): boolean => dispatchEvent(new CustomEvent("progress", { detail }));

export function ask<Answer>(request: Request, uploads: Uploads = {}, signal?: AbortSignal): Promise<Reply<Answer>> {
  return new Promise<Reply>((resolve) => {
    const job = { request, uploads, resolve };
    signal?.addEventListener("abort", () => {
      resolve(failure(CANCELLED));
      queue = queue.filter((other) => other !== job);
      giveUp(job);
    });
    queue.push(job);
    next();
  }) as Promise<Reply<Answer>>;
}

async function newWorker(): Promise<Worker> {
  const made = new Worker(script);
  made.onerror = ({ message }) => restart(running, { kind: "crashed", text: message });
  made.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    if ("module" in data) compiled = data.module;
    else if ("progress" in data) report(data.progress);
    else if ("reply" in data) finish(data.reply);
    else restart(running, data.failure);
  };
  made.postMessage({ engine: compiled ?? (await packed) } satisfies ToWorker);
  return made;
}

export function startEngine(): Promise<Worker> {
  worker ??= newWorker();
  return worker;
}

/** A worker that is still compiling is spared, or the next would only begin again. */
function giveUp(job: Job): void {
  if (running === job) setTimeout(compiled ? () => restart(job, CANCELLED) : () => giveUp(job), GRACE_MILLISECONDS);
}

function finish(reply: Reply): void {
  running?.resolve(reply);
  running = undefined;
  report();
  next();
}

/** Only a new worker gives memory back, or stops in the middle of its work. */
function restart(job: Job | undefined, reason: Notice): void {
  if (running !== job) return;
  worker?.then(
    (old) => Object.assign(old, { onmessage: null }).terminate(),
    () => undefined,
  );
  worker = undefined;
  fontsSent.clear();
  finish(failure(reason));
}

async function next(): Promise<void> {
  const job = !running && queue.shift();
  if (!job) return;
  running = job;
  const { request, uploads } = job;
  const { wanted } = request;
  const needsFonts = CATALOGS.en.formats.some(
    ({ name, needsFonts }) => needsFonts && wanted.for === "files" && wanted.format === name,
  );
  try {
    const [ready] = await Promise.all([startEngine(), needsFonts && wholePage]);
    if (running !== job) return;
    const unsent = [...(needsFonts ? OWN_FONTS : []), ...(uploads.font ?? [])].filter((font) => !fontsSent.has(font));
    for (const font of unsent) fontsSent.add(font);
    const fonts = unsent.map((font) => (typeof font === "string" ? partOfPage(font) : font));
    ready.postMessage({ request, uploads: { ...uploads, font: undefined }, fonts } satisfies ToWorker);
  } catch (error) {
    restart(job, { kind: "unsupported", text: String(error) });
  }
}
