import type { VNode } from "preact";
import { Button, Cross, Input, Menu, PuzzleSelect, replaced, Select } from "../controls";
import { stemOf } from "../draft";
import { asChoices, type Field, ofRole, ownFields, withConventions } from "../fields";
import { Labelled } from "../form";
import { change, draftOf, page, puzzleOptions, say } from "../page";
import { showParts } from "../parts";
import { type About, type Flags, only, type Parameter, type Section } from "../protocol";
import { useAsked, usePuzzle, useSource } from "../puzzle";
import { View } from "../view";

/** An experiment: its puzzle and all that is set in it. In the address it is a line, such as `problem=mc n=2`. */
type Case = Flags;

const PARAMETERS_AT_FIRST = 2;

const caseIn = (line: string): Case =>
  Object.fromEntries(
    line
      .replace(/\s+=\s*/g, "=")
      .split(/[,;]? (?=[^\s=,]+=)/)
      .map((setting) => setting.split(/=(.*)/s))
      .map(([name, value = ""]) => [name.trim(), value]),
  );

const lineOf = (settings: Case): string =>
  Object.entries(settings)
    .map((setting) => setting.join("="))
    .join(" ");

function Row({ settings, number, set }: { settings: Case; number: number; set: (settings?: Case) => void }): VNode {
  const { problem, ...given } = settings;
  const { good, answer: about } = useAsked<About>("solve", { for: "about" }, [], {}, useSource(problem));
  const ends = ofRole(puzzleOptions(), "end").map(({ flag, label }, at) => ({
    name: flag,
    label,
    choices: asChoices(about?.nodes),
    usual: [about?.start, about?.goals[0]][at] ?? "",
  }));
  const known: Parameter[] = [...(good?.parameters ?? []), ...ends];
  const unset = known.filter(({ name }) => !(name in given));
  const control = ([name, value]: [string, string]): VNode => {
    const { label = name, choices = [] } = known.find((one) => one.name === name) ?? {};
    const common = { "aria-label": label, value, set: (value: string) => set({ ...settings, [name]: value }) };
    return (
      <div class="setting">
        <span>{label}</span>
        <div class="joined">
          {choices.length > 0 ? <Select {...common} choices={choices} /> : <Input {...common} />}
          <Cross name={label} onClick={() => set(only(settings, (other) => other !== name))} />
        </div>
      </div>
    );
  };
  return (
    <li>
      <div class="row">
        <b>{number}</b>
        <PuzzleSelect value={problem} set={(problem) => set({ problem })} />
        <Cross name={say("experiment #", "第 # 组实验", number)} onClick={set} />
      </div>
      {Object.entries(given).map(control)}
      {unset.length > 0 && (
        <Menu label={say("Also set", "再设置")}>
          {unset.map(({ name, label, usual }) => (
            <Button onClick={() => set({ ...settings, [name]: about?.values[name] ?? usual })}>{label}</Button>
          ))}
        </Menu>
      )}
    </li>
  );
}

function Cases({ field, cases }: { field: Field; cases: Case[] }): VNode {
  const { parameters, about, flags = {} } = usePuzzle();
  const set = (all: Case[]): void => change({ cases: all.map(lineOf).join("\n") || undefined });
  // A new row shows all that it takes from the puzzle on the page.
  const fresh: Case = { problem: page.problem };
  for (const [at, { name, choices, usual }] of parameters.entries())
    if (`set.${name}` in flags || (at < PARAMETERS_AT_FIRST && choices.length === 0))
      fresh[name] = about?.values[name] ?? usual;
  for (const name of ["start", "goal"]) if (name in flags) fresh[name] = flags[name].split("\n")[0];
  return (
    <Labelled field={field}>
      <ol class="cases">
        {cases.map((settings, at) => (
          <Row settings={settings} number={at + 1} set={(row) => set(replaced(cases, at, row))} />
        ))}
      </ol>
      <Button onClick={() => set([...cases, fresh])}>{say("Add an experiment", "添加一组实验")}</Button>
      {cases.length === 0 && (
        <span class="quiet">
          {say("With none, the report is on the puzzle as it is set.", "不添加时，按当前的设置生成报告。")}
        </span>
      )}
    </Labelled>
  );
}

export function ReportView(): VNode {
  const cases = (page.settings.cases ?? "")
    .split("\n")
    .filter((line) => line.trim())
    .map(caseIn);
  // The rows take nothing from the puzzle on the page. Only the file of a draft is given apart from them.
  const base = (cases.find(({ problem }) => draftOf(problem)) ?? cases[0])?.problem ?? page.problem;
  const source = useSource(base);
  const typed = ({ problem, ...given }: Case): string =>
    lineOf({
      problem: (problem === base && source.recognised && stemOf(source.recognised.name)) || problem,
      ...only(given, (name) => given[name].trim()),
    });
  const asked = useAsked(
    "report",
    { for: "result" },
    withConventions(ownFields("report", { case: { role: "apart" } })),
    { case: cases.map(typed).join("\n") || undefined },
    cases.length > 0 ? source : undefined,
  );
  const preview: Section = {
    kind: "verdict",
    tone: "plain",
    name: say("Preview.", "预览。"),
    reason: say(
      "Drop or paste your program and screenshots here. The Word file has room for your name and remarks.",
      "可以把自己的程序和截图拖到或粘贴到这里。Word 文件中留有填写姓名和心得的位置。",
    ),
  };
  return (
    <View
      asked={asked}
      form={<Cases field={ofRole(asked.fields, "apart")[0]} cases={cases} />}
      show={(parts) => showParts([preview, ...parts])}
      offers={{ buttons: [{ name: "docx", label: say("Word report", "Word 报告") }], ending: "-o report.docx" }}
    />
  );
}
