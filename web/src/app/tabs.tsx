import type { VNode } from "preact";
import type { Flags, Request, Uploads } from "./protocol";
import { Stepper } from "./search";
import { Drawing, Play, Printed, Rows, Verdicts, type Written } from "./views";

/** What a tab asks of the engine, and what it makes of the reply. */
export interface Plan {
  request: Request;
  uploads: Uploads;
  show?: (files: Written[]) => VNode;
  /** The words that stand in place of a result. */
  hint?: string;
  /** The formats that have a button of their own. */
  downloads: string[];
  /** The end of the command line. */
  ending: string;
}

const without = (flags: Flags, unwanted: string): Flags =>
  Object.fromEntries(Object.entries(flags).filter(([flag]) => flag !== unwanted));

export function planOf(tab: string, flags: Flags, { own, estimates, font, file, source }: Uploads): Plan {
  const plan = (command: string, formats: string[], rest: Partial<Plan>, sent = flags): Plan => ({
    request: { command, flags: sent, formats },
    uploads: { own, estimates, font },
    downloads: [],
    ending: "",
    ...rest,
  });
  const printed = ([text]: Written[]): VNode => <Printed file={text} />;
  const rows = ([table]: Written[]): VNode => <Rows file={table} />;
  const drawing = ([svg]: Written[]): VNode => <Drawing file={svg} />;
  switch (tab) {
    case "play":
      return plan("export", ["html"], {
        show: ([page]) => <Play file={page} />,
        downloads: ["html"],
        ending: "--format html",
      });
    case "tables": {
      const rest = without(without(flags, "table"), "limit");
      if (flags.table === "stats") return plan("stats", ["text"], { show: printed }, rest);
      if (flags.table === "solve") return plan("solve", ["text"], { show: printed, ending: "--explain" }, rest);
      return plan("export", ["rows"], { show: rows, downloads: ["xlsx", "csv", "docx"], ending: "--format csv" });
    }
    case "search":
      if (flags.search === "all") return plan("trace", ["text"], { show: printed, downloads: ["docx", "xlsx"] });
      return plan("trace", ["json", "svg"], {
        show: ([steps, tree]) => <Stepper key={steps.name} steps={steps} tree={tree} />,
        downloads: ["png", "docx", "xlsx"],
        ending: "--format svg",
      });
    case "check":
      if (file)
        return plan(
          "check",
          ["json"],
          {
            uploads: { own, estimates, file },
            show: ([marked]) => <Verdicts file={marked} />,
            downloads: ["xlsx", "csv"],
            ending: "--format xlsx",
          },
          without(flags, "answer"),
        );
      return flags.answer
        ? plan("check", ["text"], { show: printed }, ["column", "header", "file-encoding"].reduce(without, flags))
        : plan("check", [], { hint: "dropList" });
    case "sweep": {
      const ranges = Object.values(flags).filter((value) => value.includes("..")).length;
      if (ranges === 2)
        return plan("sweep", ["svg"], { show: drawing, downloads: ["png", "xlsx", "docx"], ending: "--format svg" });
      return ranges
        ? plan("sweep", ["rows"], { show: rows, downloads: ["xlsx", "csv"], ending: "--format csv" })
        : plan("sweep", [], { hint: "noSweep" });
    }
    case "report":
      return plan("report", [], {
        uploads: { own, estimates, font, source },
        hint: "aboutReport",
        downloads: ["docx"],
        ending: "-o report.docx",
      });
    default:
      return plan("export", ["svg"], { show: drawing, downloads: ["png", "svg", "docx"], ending: "--format svg" });
  }
}
