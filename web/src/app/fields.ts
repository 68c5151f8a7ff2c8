import type { Flags, Parameter } from "./protocol";

export interface Field {
  flag: string;
  /** Its name in the address, where two tabs have a flag of one name. */
  key?: string;
  kind: "text" | "lines" | "number" | "choice" | "switch" | "file";
  range?: [number, number];
  choices?: string[];
  /** The choices before and after those of the catalogue. */
  around?: [string[], string[]];
  /** What the page sends where the user has chosen nothing. */
  preset?: string;
  label?: string;
  placeholder?: string;
}

export const keyOf = (field: Field): string => field.key ?? field.flag;
export const valueIn = (settings: Flags, field: Field): string => settings[keyOf(field)] ?? field.preset ?? "";

const choice = (flag: string, more: Partial<Field> = {}): Field => ({ flag, kind: "choice", ...more });
const optional = (flag: string, more: Partial<Field> = {}): Field => choice(flag, { around: [[""], []], ...more });
const toggle = (flag: string): Field => ({ flag, kind: "switch" });
const text = (flag: string, placeholder?: string): Field => ({ flag, kind: "text", placeholder });
const file = (flag: string): Field => ({ flag, kind: "file" });
const number = (flag: string, least: number, most: number, key?: string): Field => ({
  flag,
  kind: "number",
  range: [least, most],
  key,
});

export const ENDS = [text("start"), text("goal")];
export const OF_ANY_PUZZLE = [
  optional("notation"),
  text("move-order"),
  number("max-states", 1, 400_000_000),
  toggle("stop-at-goal"),
  text("encoding", "gbk"),
];
export const OF_A_GRAPH = [toggle("two-way"), file("estimates")];
const STYLE = [choice("theme"), text("title"), number("dpi", 1, 1_000_000), file("font")];
const VIEW = [choice("view"), choice("layout"), toggle("pictures")];
const DIAGRAM: Field[] = [
  { ...toggle("fit"), preset: "on" },
  choice("unsafe"),
  choice("labels"),
  choice("page"),
  choice("direction"),
  choice("arrows", { choices: ["merged", "each"] }),
  number("depth", 0, 1_000_000),
  { ...number("highlight", 1, 1_000_000), choices: ["none"] },
  number("max-nodes", 1, 1_000_000),
  toggle("unreachable"),
  toggle("no-legend"),
  ...STYLE,
];

/** Each tab's fields: those in sight, and those under "More". */
export const TABS: Record<string, [Field[], Field[]]> = {
  figure: [VIEW, DIAGRAM],
  play: [VIEW, DIAGRAM],
  tables: [
    [choice("table", { around: [["stats", "solve"], []], preset: "stats" })],
    [number("limit", 0, 1_000_000_000, "rows")],
  ],
  search: [
    [choice("search", { around: [[], ["all"]] })],
    [
      optional("ties"),
      choice("goal-test"),
      number("max-depth", 0, 1_000_000),
      number("limit", 1, 20_000, "steps"),
      number("max-nodes", 1, 1_000_000),
      toggle("no-repeats"),
      toggle("pictures"),
      ...STYLE,
    ],
  ],
  check: [
    [{ flag: "answer", kind: "lines" }, file("file")],
    [text("fields"), text("column"), number("header", 0, 1_048_576), text("file-encoding", "gbk")],
  ],
  sweep: [[], STYLE],
  report: [
    [{ flag: "case", kind: "lines" }, optional("search", { key: "report-search" }), file("source")],
    [file("font")],
  ],
};

export function parameterField({ name, usual, meaning, choices }: Parameter): Field {
  const field = {
    flag: `set.${name}`,
    label: choices.length > 0 || meaning === "" ? name : `${name} · ${meaning}`,
    placeholder: usual,
  };
  return choices.length > 0
    ? { ...field, kind: "choice", choices: [usual, ...choices.filter((other) => other !== usual)] }
    : { ...field, kind: "text" };
}

/** A sweep varies the first two whole numbers, around their usual values. */
export function rangeFields(parameters: Parameter[]): Field[] {
  const numbers = parameters.filter(({ usual, choices }) => /^\d+$/.test(usual) && choices.length === 0);
  return numbers.slice(0, 2).map(({ name, usual }) => ({
    flag: `set.${name}`,
    key: `range.${name}`,
    kind: "text",
    label: name,
    preset: `${Math.max(Number(usual) - 1, Math.min(Number(usual), 2))}..${Number(usual) + 2}`,
  }));
}

export function isOutOfRange({ range, choices }: Field, value: string): boolean {
  if (!range || value === "" || choices?.includes(value)) return false;
  return !/^\d+$/.test(value) || Number(value) < range[0] || Number(value) > range[1];
}

/** The flags that these fields set. */
export function flagsOf(fields: Field[], settings: Flags): Flags {
  const values = fields
    .filter((field) => field.kind !== "file")
    .map((field) => {
      const value = valueIn(settings, field).trim();
      return [field.flag, field.kind === "number" ? value.normalize("NFKC") : value];
    });
  return Object.fromEntries(values.filter(([, value]) => value !== ""));
}
