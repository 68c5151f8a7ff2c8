import type { VNode } from "preact";
import { fieldFor, ofRole, ownFields, without } from "../fields";
import { controlsOf } from "../form";
import { page, say } from "../page";
import { showParts } from "../parts";
import { useAsked } from "../puzzle";
import { View } from "../view";

/** This command is offered among the tables. */
const COUNTS = "stats";

export function TablesView(): VNode {
  const tables = fieldFor(ownFields("export"), "table")?.choices ?? [];
  const choices = [{ name: COUNTS, label: say("counts", "统计") }, ...tables];
  const fields = ownFields("export", { table: { role: "apart", choices, preset: COUNTS } }).filter(
    ({ heading, flag }) => heading === "tables" || flag === "unreachable",
  );
  const isCounts = (page.settings.table ?? COUNTS) === COUNTS;
  const asked = useAsked(
    isCounts ? COUNTS : "export",
    { for: "result" },
    isCounts ? without(fields, "limit", "all", "unreachable") : fields,
    isCounts ? { table: undefined } : {},
  );
  return (
    <View
      asked={asked}
      tools={controlsOf(ofRole(asked.fields, "apart"))}
      offers={{ suits: ({ holdsATable }) => holdsATable }}
      show={showParts}
    />
  );
}
