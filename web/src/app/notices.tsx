import { createContext, type VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { Button } from "./controls";
import { allOptions, type Field, fieldFor, labelIn, takesFile } from "./fields";
import { useEvent } from "./hooks";
import { NEEDS } from "./link";
import { change, page, pair, say, tell } from "./page";
import type { Words } from "./places";
import type { Notice, Progress } from "./protocol";

/** The engine marks each option that it mentions, as `option=value`. */
const MENTION = /\ue000([^=\ue001]*)=([^\ue001]*)\ue001/g;
/** Such a value only stands for one. */
const STAND_IN = /^[A-Z,]*$/;

const WORK: Record<string, Words> = {
  exploring: ["# states so far", "已找到 # 个状态"],
  searching: ["# nodes so far", "已生成 # 个节点"],
  sweeping: ["# combinations so far", "已算完 # 组"],
};

/** The fields on the screen, to which a message may lead. */
export const FieldsContext = createContext<Field[]>([]);

const mentioned = (text: string): string[] => Array.from(text.matchAll(MENTION), ([, option]) => option);

export const plainly = ({ text, remedy }: Notice): string =>
  [text, remedy].filter(Boolean).join("; ").replace(MENTION, "$1 $2");

/** A note that sends the reader to the command line, or only names the layout in front of them, is left out. */
function isForThePage({ kind, text, remedy }: Notice): boolean {
  const options = mentioned(text);
  const isIdle = options.includes("command") || options.includes("format") || (options.join() === "layout" && !remedy);
  return kind !== "summary" && !(kind === "note" && isIdle);
}

function Mention({ option, value, isAdvice }: { option: string; value: string; isAdvice: boolean }): VNode {
  const field = fieldFor(useContext(FieldsContext), option);
  if (option === "format") return <b>{labelIn(page.catalog.formats, value)}</b>;
  const named = field ?? fieldFor(allOptions(), option);
  const label = option.endsWith("encoding") ? say("Encoding", "编码") : (named?.label ?? option);
  const isReal = !STAND_IN.test(value);
  const shown = isReal ? pair(label, labelIn(named?.choices, value)) : label;
  if (!field || !isAdvice) return <b class="mention">{shown}</b>;
  const follow = (): void => {
    const input = document.getElementById(`field-${field.key}`);
    if (field.kind === "switch" || isReal) change({ [field.key]: value || "on" });
    else if (takesFile(field)) input?.click();
    else {
      input?.closest("details")?.setAttribute("open", "");
      input?.focus();
    }
  };
  return (
    <Button class="advice" onClick={follow}>
      {shown}
    </Button>
  );
}

export function Worded({ text, isAdvice = false }: { text: string; isAdvice?: boolean }): VNode {
  const worded = text
    .split(MENTION)
    .map((part, at, parts) =>
      at % 3 === 0 ? part : at % 3 === 1 && <Mention option={part} value={parts[at + 1]} isAdvice={isAdvice} />,
    );
  return <>{worded}</>;
}

/** The page has its own ways with fonts and encodings. */
function remedyOf({ remedy, setting }: Notice): string | undefined {
  if (!remedy) return undefined;
  if (setting === "font")
    return say(
      "leave it out, or give a font that has it, such as a copy of C:\\Windows\\Fonts\\msyh.ttc: #. SVG needs none",
      "请删去它，或提供含有它的字体，如 C:\\Windows\\Fonts\\msyh.ttc 的副本：#。SVG 不需要字体",
      "\ue000font=\ue001",
    );
  return mentioned(remedy)[0]?.endsWith("encoding")
    ? say(
        "choose its encoding beside its name. Chinese Windows saves files as GBK",
        "请在文件名旁边选择它的编码。中文 Windows 保存的文件多半是 GBK",
      )
    : remedy;
}

/** Sets the options of one answer to a question. */
function answer(options: [string, string][], fields: Field[]): void {
  for (const [flag, given] of options) {
    const [option, value] = flag === "set" ? `set.${given}`.split("=") : [flag, given];
    const { key = option, isRepeatable } = fieldFor(fields, option) ?? {};
    const earlier = isRepeatable && page.settings[key];
    change({ [key]: earlier ? `${earlier}\n${value}` : value || "on" });
  }
}

export function Told({ notice, id, again }: { notice: Notice; id?: string; again?: () => void }): VNode {
  const fields = useContext(FieldsContext);
  const { kind, text, place, readings } = notice;
  const remedy = remedyOf(notice);
  const own: Partial<Record<Notice["kind"], string>> = {
    cancelled: say("Cancelled.", "已取消。"),
    crashed: say(
      "The engine stopped, most likely for lack of memory. Try a smaller puzzle or a lower limit.",
      "计算中止了，多半是内存不够。请减小问题的规模，或调低上限。",
    ),
    unsupported: NEEDS.textContent,
  };
  return (
    <p
      id={id}
      class={`notice ${kind}`}
      role={own[kind] || kind === "error" ? "alert" : "status"}
      title={own[kind] && text}
    >
      {place && say("#, line #: ", "# 第 # 行：", place.file, place.line)}
      <Worded text={own[kind] ?? text} isAdvice={!remedy && kind !== "error"} />
      {remedy && <Worded text={` — ${remedy}`} isAdvice />}
      {again && kind === "cancelled" && <Button onClick={again}>{say("Try again", "重试")}</Button>}
      {readings && (
        <span class="readings row">
          {readings.map(({ meaning, options }) => (
            <Button onClick={() => answer(options, fields)}>{meaning}</Button>
          ))}
        </span>
      )}
    </p>
  );
}

export const tellError = (text: string): void => tell(() => <Told notice={{ kind: "error", text }} />);

/** Those that are `told` elsewhere are left out. */
export function Notices({ notices = [], told = [] }: { notices?: Notice[]; told?: Notice[] }): VNode {
  const isNew = (notice: Notice): boolean => told.every(({ text }) => text !== notice.text);
  return (
    <div class="notices">
      {notices.map((notice) => isForThePage(notice) && isNew(notice) && <Told notice={notice} />)}
    </div>
  );
}

export function Working({ cancel }: { cancel: () => void }): VNode {
  const [progress, setProgress] = useState<Progress>();
  useEvent("progress", ({ detail }: CustomEvent) => setProgress(detail));
  const working = say("Working…", "正在计算……");
  return (
    <div class="working row">
      <progress aria-label={working} />
      <span>{progress ? say(...WORK[progress.work], progress.done.toLocaleString("en")) : working}</span>
      <Button onClick={cancel}>{say("Cancel", "取消")}</Button>
    </div>
  );
}
