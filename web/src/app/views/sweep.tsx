import type { VNode } from "preact";
import { Input } from "../controls";
import { type Field, isWhole, ofRole, ownFields, valueIn, withConventions } from "../fields";
import { Labelled } from "../form";
import { change, page, pair, say } from "../page";
import { showParts } from "../parts";
import type { Parameter } from "../protocol";
import { useAsked, usePuzzle } from "../puzzle";
import { View } from "../view";

const VARIED_AT_FIRST = 2;

const around = (usual: number): string => `${Math.max(usual - 1, Math.min(usual, 2))}..${usual + 2}`;

const varied = (name: string, label: string): Field => ({
  flag: `set.${name}`,
  key: `range.${name}`,
  kind: "text",
  label,
});

/** A field for each whole number. The first two vary around their usual values. */
const rangeFields = (parameters: Parameter[]): Field[] =>
  parameters
    .filter(({ usual, choices }) => isWhole(usual) && choices.length === 0)
    .map(({ name, usual, label }, at) => ({
      ...varied(name, label),
      role: "apart",
      usual,
      preset: at < VARIED_AT_FIRST ? around(Number(usual)) : "",
    }));

const heuristicFields = (parameters: Parameter[]): Field[] =>
  parameters
    .filter(({ name }) => name === "heuristic")
    .map(({ name, choices }) => ({
      ...varied(name, say("Heuristics to compare", "要比较的启发函数")),
      isFirst: true,
      preset: choices
        .slice(0, VARIED_AT_FIRST)
        .map(({ name }) => name)
        .join(),
    }));

/** In the address a range is `2..5`, and a number that does not vary is empty. */
function endsOf(field: Field): string[] {
  const [from, to = from] = valueIn(field).split(/\.\.=?(.*)/s);
  return [from, to];
}

function Range({ field }: { field: Field }): VNode {
  const [isVaried, [from, to]] = [valueIn(field) !== "", endsOf(field)];
  const set = (range: string): void => change({ [field.key]: range });
  const end = (name: string, value: string, set: (value: string) => void): VNode[] => [
    <span>{name}</span>,
    <Input aria-label={pair(field.label, name)} inputMode="numeric" value={value} set={set} />,
  ];
  return (
    <Labelled field={field}>
      <div class="range row">
        <input
          id={`field-${field.key}`}
          type="checkbox"
          checked={isVaried}
          onChange={() => set(isVaried ? "" : around(Number(field.usual)))}
        />
        {isVaried && end(say("from", "从"), from, (from) => set(`${from}..${to}`))}
        {isVaried && end(say("to", "到"), to, (to) => set(`${from}..${to}`))}
        {!isVaried && <span class="quiet">{say("does not vary", "不变化")}</span>}
      </div>
    </Labelled>
  );
}

export function SweepView(): VNode {
  const { settings } = page;
  const { parameters, about } = usePuzzle();
  const [ranges, heuristics] = settings.distance ? [[], heuristicFields(parameters)] : [rangeFields(parameters), []];
  const flags = ranges.filter((field) => valueIn(field)).map((field) => [field.flag, endsOf(field).join("..")]);
  const own = ownFields("sweep").filter(
    ({ flag, needs }) => ![flag, needs].includes("roster") && (!needs || settings[needs]),
  );
  const asked = useAsked(
    "sweep",
    (flags.length > 0 || Boolean(settings.distance)) && { for: "result" },
    [...ranges, ...withConventions(own), ...heuristics],
    Object.fromEntries(flags),
  );
  return (
    <View
      asked={asked}
      form={ofRole(asked.fields, "apart").map((field) => <Range key={field.key} field={field} />)}
      show={showParts}
      hint={
        about &&
        (ranges.length > 0
          ? say("Tick a number to vary.", "请勾选一个要变化的参数。")
          : say("This puzzle has no number to vary.", "这个问题没有可变化的整数参数。"))
      }
      offers={{}}
    />
  );
}
