import type { VNode } from "preact";
import { adapted, ownFields, valueIn, without } from "../fields";
import { Parts } from "../parts";
import type { Part } from "../screen";
import { usePage } from "../state";
import { Tab, useAsked } from "./tab";

/** This command is offered among the tables. */
const COUNTS = "stats";

export function TablesTab(): VNode {
  const { catalog, say, settings } = usePage();
  const declared = ownFields(catalog, "export").filter(
    ({ section, flag }) => section === "tables" || flag === "unreachable",
  );
  const choices = [
    { name: COUNTS, label: say("counts") },
    ...(declared.find(({ flag }) => flag === "table")?.choices ?? []),
  ];
  const all = adapted(declared, { table: { choices, preset: COUNTS } });
  const isCounts = all.some((field) => field.flag === "table" && valueIn(settings, field) === COUNTS);
  const fields = isCounts ? without(all, "limit", "all", "unreachable") : all;
  const asked = useAsked<Part[]>(
    isCounts ? COUNTS : "export",
    { for: "result" },
    isCounts ? without(fields, "table") : fields,
  );
  return (
    <Tab
      asked={asked}
      fields={fields}
      show={(parts) => <Parts parts={parts} />}
      downloads={isCounts ? undefined : ["xlsx", "csv", "docx"]}
      ending={isCounts ? "" : "--format csv"}
    />
  );
}
