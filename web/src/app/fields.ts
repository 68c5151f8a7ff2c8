// The engine's options as fields. The catalog tells each one's role.

import { draftTitle, page, say } from "./page";
import type { Changes, Choice, Declared, Flags, Notice, Parameter, Role } from "./protocol";

/** One of the engine's options, or a parameter of the puzzle. A view itself places those whose role is "apart". */
export type Field = Pick<Declared, "flag" | "key" | "kind" | "label"> &
  Partial<Declared> & {
    /** What the page sends where the user has chosen nothing. */
    preset?: string;
    /** Whether its number has buttons to count up and down. */
    isCounted?: boolean;
    error?: Notice;
  };

/** It only presets other fields. */
export const COURSE = "course";
/** It tells one student's graph from another's. */
export const SEED = "set.seed";
/** The page's own settings that belong to no one puzzle. */
const OF_THE_READER = ["lang", "tab", COURSE, "mark", "searches", "cases", "draft"];

export const valueIn = (field: Field, settings = page.settings): string => settings[field.key] ?? field.preset ?? "";
export const takesFile = ({ kind }: Field): boolean => kind === "file" || kind === "font";
export const isWhole = (text = ""): boolean => /^-?\d{1,15}$/.test(text);
export const keysOf = (fields: Field[]): string[] => fields.map(({ key }) => key);
export const cleared = (keys: string[]): Changes => Object.fromEntries(keys.map((key) => [key, undefined]));
export const asChoices = (names: string[] = []): Choice[] => names.map((name) => ({ name, label: name }));
export const labelIn = (choices: Choice[] | undefined, name: string): string =>
  choices?.find((choice) => choice.name === name)?.label ?? name;

export const allOptions = (): Field[] => Object.values(page.catalog.options).flat();

/** A command's options, without the puzzle's. Each has the changes that are given under its flag. */
export const ownFields = (command: string, changes: Record<string, Partial<Field>> = {}): Field[] =>
  page.catalog.options[command]
    .filter(({ heading, role }) => heading !== "puzzle" && role !== "apart")
    .map((field) => ({ ...field, preset: field.key === "title" ? draftTitle() : undefined, ...changes[field.flag] }));

export const ofRole = (fields: Field[], ...roles: Role[]): Field[] =>
  fields.filter(({ role = "plain" }) => roles.includes(role));

export const without = (fields: Field[], ...flags: string[]): Field[] =>
  fields.filter(({ flag }) => !flags.includes(flag));

/** The field that a parameter or an option is set in. */
export const fieldFor = (fields: Field[], setting: string | undefined): Field | undefined =>
  fields.find(({ flag }) => flag === setting || flag === `set.${setting}`);

/** Gives the error to the field that it is about. A question stands where its result would. */
export function withError(fields: Field[], error: Notice | undefined): Field[] {
  const faulty = !error?.readings && fieldFor(fields, error?.setting);
  return fields.map((field) => (field === faulty ? { ...field, error } : field));
}

export const hasError = (fields: Field[]): boolean => fields.some(({ error }) => error);

/** The changes that take away all that belongs to the puzzle. A report may be about several. */
export function forgetting(): Changes {
  const habits = ofRole(allOptions(), "habit", "search", "convention");
  const lasting = [...OF_THE_READER, ...keysOf([...habits, ...ownFields("report")])];
  return cleared(Object.keys(page.settings).filter((key) => !lasting.includes(key)));
}

export function parameterField({ name, usual, label, choices }: Parameter, value = usual): Field {
  const kind = choices.length > 0 ? "choice" : isWhole(value) ? "number" : "text";
  return { flag: `set.${name}`, key: `set.${name}`, kind, label, choices, usual: value, isCounted: kind === "number" };
}

/** The fields with the conventions that these searches have under the chosen course, and the choice of a course. */
export function withConventions(fields: Field[], searches?: string[]): Field[] {
  const { courses, usualConventions } = page.catalog;
  const names = searches ?? ofRole(fields, "search").map((field) => valueIn(field) || (field.usual ?? ""));
  const course = courses.find(({ name }) => name === page.settings[COURSE]);
  const usuals = names.map((name) => usualConventions[name] ?? {});
  const isAlone = names.length === 1;
  const conventions = ofRole(fields, "convention")
    .filter(({ flag }) => usuals.some((usual) => flag in usual))
    .map((field) => {
      const taught = names.map((name) => course?.conventions[name]?.[field.flag]);
      const values = new Set(usuals.map((usual, at) => (!isAlone && taught[at]) || usual[field.flag] || field.usual));
      const usual = values.size > 1 ? say("each search its own", "各按各的") : [...values][0];
      return { ...field, usual, preset: isAlone ? taught[0] : undefined, isCounted: true };
    });
  const chooser: Field = {
    flag: COURSE,
    key: COURSE,
    kind: "choice",
    role: "convention",
    label: say("As taught in", "课程约定"),
    usually: say("no course", "不指定课程"),
    choices: courses,
    excludes: keysOf(conventions),
  };
  const others = fields.filter(({ role }) => role !== "convention");
  return conventions.length > 0 ? [...others, chooser, ...conventions] : others;
}

/** The flags that these fields set. A font is asked for by its name. */
export function flagsOf(fields: Field[], settings = page.settings): Flags {
  const values = without(fields, COURSE)
    .filter(({ kind }) => kind !== "file")
    .map((field) => [field.flag, field.kind === "font" ? page.files.font?.[0]?.name : valueIn(field, settings).trim()]);
  return Object.fromEntries(values.filter(([, value]) => value));
}
