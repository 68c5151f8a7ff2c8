/** A command's flags, as on the command line. A parameter is `set.NAME`, and a switch is "on". */
export type Flags = Record<string, string>;

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

export const ROLES = ["own", "estimates", "file", "source", "opened"] as const;
export type Uploads = Partial<Record<(typeof ROLES)[number] | "font", Upload>>;

export interface Request {
  command: string;
  flags: Flags;
  formats: string[];
  saves?: boolean;
}

export interface Notice {
  kind: string;
  text: string;
  remedy?: string | null;
  place?: { file: string; line: number; columns: [number, number] | null } | null;
  /** The parameter or flag that an error is about. */
  setting?: string | null;
}

export interface Parameter {
  name: string;
  usual: string;
  meaning: string;
  choices: string[];
}

export interface Catalog {
  puzzles: { name: string; title: string; parameters: Parameter[] }[];
  examples: { name: string; text: string }[];
  choices: Record<string, string[]>;
}

export interface Reply {
  files: { name: string; isCut: boolean; bytes: Uint8Array<ArrayBuffer> }[];
  formats: string[];
  notices: Notice[];
  error?: Notice;
  parameters?: Parameter[];
  catalog?: Catalog;
  text?: string;
}

export interface Progress {
  work: string;
  done: number;
}

export interface ToWorker {
  module: WebAssembly.Module;
  request: Request;
  uploads: Uploads;
  /** Those that this worker has not yet had. */
  fonts: Upload[];
}

export type FromWorker = { progress: Progress } | { reply: Reply } | { crash: string };

export const textOf = (file: { bytes: Uint8Array }): string => new TextDecoder().decode(file.bytes);
