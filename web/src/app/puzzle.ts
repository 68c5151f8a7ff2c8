// The chosen puzzle, and the questions about it.

import { createContext } from "preact";
import { useContext, useEffect, useMemo, useRef, useState } from "preact/hooks";
import { asFileName, isWritten } from "./draft";
import { ask } from "./engine";
import { type Field, flagsOf, ofRole, parameterField, takesFile, withError } from "./fields";
import { type Replies, useReply } from "./hooks";
import { draftOf, edit, page, puzzleOptions, say, tell } from "./page";
import {
  type About,
  type Changes,
  type Flags,
  type Notice,
  type OpenedFile,
  only,
  type Parameter,
  type Question,
  type Reply,
  type Request,
  type Section,
  type Uploads,
} from "./protocol";

/** A puzzle before its parameters, start and goal are set. */
interface Source {
  /** Undefined until it is known what kind of file the draft is. */
  flags?: Flags;
  uploads: Uploads;
  /** The draft as the engine last saw it, under the name by which it is read. */
  recognised?: OpenedFile;
}

interface Puzzle extends Source {
  /** Differs wherever the moves do. */
  identity: string;
  parameters: Parameter[];
  fields: Field[];
  /** The last that was not an error. */
  about?: About;
  /** These stand beside the puzzle's fields, so a view does not repeat them. */
  error?: Notice;
  notices: Notice[];
}

export interface Asked<Answer> extends Replies<Answer> {
  /** Puts another question about the same result. */
  askInstead: <Other>(wanted: Question, more?: Flags, signal?: AbortSignal) => Promise<Reply<Other>>;
  fields: Field[];
}

export const PuzzleContext = createContext(undefined as unknown as Puzzle);
export const usePuzzle = (): Puzzle => useContext(PuzzleContext);

/** Asks what kind a file is. */
export const kindRequest = (sheet?: string, draft?: string): Request => ({
  command: "list",
  flags: { lang: page.lang },
  wanted: { for: "kind", sheet, draft },
});

/** Only a graph's file can be read in several ways. */
const optionsFor = ({ graph }: Uploads): Field[] => puzzleOptions().filter(({ role }) => role !== "reading" || graph);

export function useSource(problem: string): Source {
  const draft = draftOf(problem);
  const file = { name: asFileName(draft?.name ?? ""), text: draft?.text ?? "" };
  const { reply } = useReply<OpenedFile | null>(draft && kindRequest(), { file: [file] });
  // What cannot even be recognised is read as a graph, which then says why not.
  const recognised = reply && (reply.answer ?? { ...file, kind: "graph" as const, isDoubtful: true, otherSheets: [] });
  const option = !recognised || isWritten(recognised.kind) ? "problem" : "graph";
  const uploads: Uploads = { [option]: recognised && [recognised] };
  if (draft?.estimates && uploads.graph && recognised?.kind !== "maze") uploads.estimates = [draft.estimates];
  // These say how its file is read, and how far it is explored.
  const options = optionsFor(uploads).filter(({ role }) => role !== "end");
  const settings = problem === page.problem ? page.settings : (draft?.settings ?? {});
  const flags = { [option]: recognised?.name ?? problem, lang: page.lang, ...flagsOf(options, settings) };
  return { flags: draft && !recognised ? undefined : flags, uploads, recognised };
}

/** A start or a goal that was right until something else changed is taken away. */
function useFittingEnds(ends: Field[], { current, error }: Replies<About>): void {
  const { settings } = page;
  const right = useRef<Flags>({});
  if (current) right.current = settings;
  useEffect(() => {
    const end = ends.find(({ flag }) => flag === error?.setting);
    if (!end || !settings[end.key] || settings[end.key] !== right.current[end.key]) return;
    edit({ settings: { [end.key]: undefined }, isConsequence: true });
    tell(() =>
      say(
        "# “#” no longer fits the puzzle, so it was taken away.",
        "#“#”已不适用于当前的问题，已去掉。",
        end.label,
        settings[end.key],
      ),
    );
  }, [error]);
}

function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

export function useChosenPuzzle(): Puzzle {
  const { settings, problem } = page;
  const [draft, source] = [draftOf(problem), useSource(problem)];
  const options = optionsFor(source.uploads);
  const ends = ofRole(options, "end");
  // A parameter that an edit has taken out of the draft has no field, so it must not be sent.
  const [known, setKnown] = useState<Parameter[]>();
  const isSet = (key: string): boolean =>
    key.startsWith("set.") && settings[key].trim() !== "" && (known?.some(({ name }) => key === `set.${name}`) ?? true);
  const flags = source.flags && { ...source.flags, ...only(settings, isSet), ...flagsOf(ends) };
  const replies = useReply<About>(flags && { command: "solve", flags, wanted: { for: "about" } }, source.uploads);
  const { reply, good, error, answer: about } = replies;
  const parameters = reply?.parameters ?? known ?? [];
  useEffect(() => reply?.parameters && setKnown(reply.parameters), [reply]);
  useFittingEnds(ends, replies);

  const realValue = ({ name, usual }: Parameter): string =>
    about?.values[`set.${name}` in settings ? usual : name] ?? usual;
  const text = useMemo(() => hashOf(`${draft?.text}${draft?.estimates?.text}`), [draft?.text, draft?.estimates]);
  return {
    ...source,
    flags,
    // Another language or notation changes no move.
    identity: JSON.stringify([{ ...flags, lang: undefined, notation: undefined }, text]),
    parameters,
    fields: withError([...parameters.map((one) => parameterField(one, realValue(one))), ...options], error),
    about,
    error,
    notices: good?.notices ?? [],
  };
}

/** Asks about the puzzle, or about `source`, with these fields and changes. If nothing is wanted, nothing is asked. */
export function useAsked<Answer = Section[]>(
  command: string,
  wanted: Question | false,
  fields: Field[] = [],
  changes: Changes = {},
  source?: Source,
): Asked<Answer> {
  const puzzle = usePuzzle();
  const base = source ?? puzzle;
  const flags = { ...base.flags, ...flagsOf(fields), ...changes } as Flags;
  const request = wanted && base.flags ? { command, flags, wanted } : undefined;
  const uploads = { ...base.uploads };
  for (const { flag } of fields.filter(takesFile)) uploads[flag] = page.files[flag];
  const replies = useReply<Answer>(request, uploads);
  const { error } = replies;
  const isThePuzzles = error?.kind === "error" && error.text === puzzle.error?.text;
  return {
    ...replies,
    fields: isThePuzzles ? fields : withError(fields, error),
    askInstead: (wanted, more, signal) => ask({ command, flags: { ...flags, ...more }, wanted }, uploads, signal),
  };
}
