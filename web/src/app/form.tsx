import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Counter, Input, replaced, Select } from "./controls";
import { COURSE, cleared, type Field, hasError, labelIn, takesFile, valueIn } from "./fields";
import { FileButton, FileChip, hand } from "./files";
import { Told } from "./notices";
import { change, edit, page, pair, say } from "./page";
import { usePuzzle } from "./puzzle";

/** What holds while nothing is chosen. Some of the engine's own words for that suit only the command line. */
function unchosen({ key, flag, usually }: Field): string | undefined {
  if (["depth", "max-depth"].includes(flag)) return say("no limit", "不限");
  if (["column", "sheet", "header"].includes(flag)) return say("found by itself", "自动查找");
  const own: Record<string, string> = {
    notation: say("as the puzzle does", "问题本身的写法"),
    unsafe: say("whatever fits the page", "按版面自动选择"),
    labels: say("moves, if they fit", "操作（放得下时）"),
    title: say("the puzzle's own", "问题本身的标题"),
    "sweep-search": say("the cheapest path", "代价最小的路径"),
    "max-nodes": "2000",
    rows: "1000",
  };
  return own[key] ?? own[flag] ?? usually ?? undefined;
}

function Files({ field: { flag, key } }: { field: Field }): VNode {
  const chosen = page.files[flag] ?? [];
  const label = chosen.length === 0 ? say("Choose a file…", "选择文件……") : say("Another…", "另选文件……");
  return (
    <div class="row">
      {chosen.map((file, at) => (
        <FileChip file={file} set={(changed) => edit({ files: { [flag]: replaced(chosen, at, changed) } })} />
      ))}
      <FileButton id={`field-${key}`} label={label} take={(file) => hand(file, flag)} />
      {chosen.length > 0 && (
        <small class="quiet">
          {say("Files are not kept when the page is reloaded.", "刷新页面后，文件需要重新选择。")}
        </small>
      )}
    </div>
  );
}

function Control({ field }: { field: Field }): VNode {
  const { about } = usePuzzle();
  if (takesFile(field)) return <Files field={field} />;
  const { key, flag, kind, error, choices = [] } = field;
  const usual = field.preset ?? field.usual ?? "";
  const value = page.settings[key] ?? usual;
  // A parameter's usual value may follow from the others.
  const isUsual = (typed: string): boolean => typed === usual && !flag.startsWith("set.");
  const set = (typed: string): void =>
    change({ ...cleared(field.excludes ?? []), [key]: isUsual(typed) ? undefined : typed });
  const common = {
    id: `field-${key}`,
    "aria-invalid": Boolean(error),
    "aria-describedby": error && `fault-${key}`,
    value,
  };
  const otherwise = unchosen(field);
  if (kind === "switch")
    return <input {...common} type="checkbox" checked={value !== ""} onChange={() => set(value ? "" : "on")} />;
  if (kind === "choice") {
    const none =
      field.usual || (field.preset && !otherwise) ? [] : [{ name: "", label: otherwise ?? say("none", "无") }];
    return <Select {...common} set={set} choices={[...none, ...choices]} />;
  }
  const example = about?.examples[flag] ?? field.example;
  const placeholder = otherwise ?? (usual || (example && say("such as #", "例如 #", example)));
  if (kind === "lines")
    return (
      <textarea
        {...common}
        rows={2}
        placeholder={placeholder}
        spellcheck={false}
        onInput={(event) => set(event.currentTarget.value)}
      />
    );
  const typed = { ...common, set, placeholder, onBlur: () => value === "" && change({ [key]: undefined }) };
  return field.isCounted ? <Counter {...typed} name={field.label} least={field.range?.[0]} /> : <Input {...typed} />;
}

/** Children stand in place of the usual control. */
export function Labelled({ field, children }: { field: Field; children?: ComponentChildren }): VNode {
  return (
    <div class={`field ${takesFile(field) ? "file" : field.kind}`}>
      <label for={`field-${field.key}`}>{field.label}</label>
      {children ?? <Control field={field} />}
      {field.error && <Told id={`fault-${field.key}`} notice={field.error} />}
    </div>
  );
}

export const controlsOf = (fields: Field[]): VNode[] =>
  fields.map((field) => <Labelled key={field.key} field={field} />);

/** It opens by itself where it hides an error. */
function Folded({ look, summary, fields }: { look: string; summary: string; fields: Field[] }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  return fields.length === 0 ? null : (
    <details class={look} open={isOpen || hasError(fields)} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      <div class="fields">{controlsOf(fields)}</div>
    </details>
  );
}

/** It counts the settings that it hides. */
export function More({ label, fields }: { label: string; fields: Field[] }): VNode {
  const count = fields.filter(({ key }) => key in page.settings).length;
  return <Folded look="more" summary={count > 0 ? `${label} (${count})` : label} fields={fields} />;
}

/** One line that says them in words, and opens on their fields. */
export function Conventions({ fields }: { fields: Field[] }): VNode {
  const words = fields.flatMap((field) => {
    const value = labelIn(field.choices, valueIn(field) || (field.usual ?? ""));
    return !value ? [] : field.key === COURSE ? value : pair(field.label, value);
  });
  return <Folded look="conventions" summary={words.join(" · ")} fields={fields} />;
}
