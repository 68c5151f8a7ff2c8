import type * as engine from "../../build/engine";

// The build generates these from the engine's Rust types.
export type * from "../../build/engine";

export type Flags = engine.Request["flags"];
/** An undefined value takes the flag or the setting away. */
export type Changes = Partial<Flags>;

export const only = (flags: Changes, isKept: (key: string) => unknown): Flags =>
  Object.fromEntries(Object.entries(flags).filter(([key]) => isKept(key))) as Flags;

/** A file, as its text or as its bytes. */
export interface Upload {
  name: string;
  text?: string;
  bytes?: Uint8Array;
  /** Without one, the bytes are UTF-8 or what their byte-order mark says. */
  encoding?: string;
}

/** By option. */
export type Uploads = Record<string, Upload[] | undefined>;

/** The page adds kinds for a worker that was ended, or could not start. */
export type Notice = Omit<engine.Notice, "kind"> & { kind: engine.Weight | "cancelled" | "crashed" | "unsupported" };

export type Reply<Answer = unknown> = Omit<engine.Reply, "files" | "error" | "answer"> & {
  files: (engine.Written & { bytes: Uint8Array<ArrayBuffer> })[];
  error?: Notice;
  answer: Answer;
};

export interface Progress {
  work: string;
  done: number;
}

export type ToWorker =
  /** Packed, until some worker has compiled it. */
  | { engine: string | WebAssembly.Module }
  /** The fonts are those that this worker has not yet had. The page's own are packed. */
  | { request: engine.Request; uploads: Uploads; fonts: (Upload | string)[] };

export type FromWorker =
  { module: WebAssembly.Module } | { progress: Progress } | { reply: Reply } | { failure: Notice };
