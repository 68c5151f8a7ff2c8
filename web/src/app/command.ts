import type { Request, Uploads } from "./protocol";

const SHORT: Record<string, string> = { problem: "-p", "set.n": "-n", "set.c": "-c" };
const SWITCHES = ["fit", "pictures", "unreachable", "no-legend", "no-repeats", "stop-at-goal", "two-way"];

/** Single quotes keep `$` and the like from PowerShell and bash; double ones suit cmd too. */
function quoted(value: string): string {
  if (/^[\p{L}\p{N}_=./+-]+$/u.test(value)) return value;
  const line = value.replace(/\s*\n\s*/g, "; ");
  return /["$`!\\]/.test(line) ? `'${line.replaceAll("'", "’")}'` : `"${line}"`;
}

function words(flag: string, value: string): string[] {
  if (SWITCHES.includes(flag)) return [`--${flag}`];
  if (Object.hasOwn(SHORT, flag)) return [SHORT[flag], quoted(value)];
  if (flag.startsWith("set.")) return ["--set", quoted(`${flag.slice(4)}=${value}`)];
  if (flag === "case")
    return value
      .split("\n")
      .filter((line) => line.trim())
      .flatMap((line) => ["--case", quoted(line.trim())]);
  return flag === "answer" ? [quoted(value)] : [`--${flag}`, quoted(value)];
}

/** The command line that gives what the request does. */
export function commandLine({ command, flags }: Request, uploads: Uploads, ending: string): string {
  const files = (["estimates", "file", "source"] as const).flatMap((role) =>
    uploads[role] ? words(role, uploads[role].name) : [],
  );
  const shown = Object.entries(flags).filter(
    ([flag, value]) => flag !== "command" && !(flag === "lang" && value === "en"),
  );
  return ["stategraph", command, ...shown.flatMap(([flag, value]) => words(flag, value)), ...files, ending]
    .join(" ")
    .trim();
}
