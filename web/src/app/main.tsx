import { render, type VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Button, Cross } from "./controls";
import { SHARED } from "./draft";
import { startEngine } from "./engine";
import { Header } from "./header";
import { draftOf, draftTitle, page, say, tell, undo, useRedrawing, viewName } from "./page";
import { PuzzleContext, useChosenPuzzle } from "./puzzle";
import { CheckView } from "./views/check";
import { CompareView } from "./views/compare";
import { FigureView } from "./views/figure";
import { HomeworkView } from "./views/homework";
import { PlayView } from "./views/play";
import { PracticeView } from "./views/practice";
import { ReportView } from "./views/report";
import { SearchView } from "./views/search";
import { SolveView } from "./views/solve";
import { SweepView } from "./views/sweep";
import { TablesView } from "./views/tables";

const VIEWS: Record<string, () => VNode> = {
  figure: FigureView,
  play: PlayView,
  solve: SolveView,
  tables: TablesView,
  search: SearchView,
  practice: PracticeView,
  compare: CompareView,
  report: ReportView,
  homework: HomeworkView,
  check: CheckView,
  sweep: SweepView,
};

/** A second tap as soon and as near as this is the rest of the first. */
const DOUBLE_TAP = { milliseconds: 350, pixels: 16 };

function Desk(): VNode {
  const { settings, view } = page;
  const puzzle = useChosenPuzzle();
  const Shown = VIEWS[view];
  const title = [
    settings.title || draftTitle() || puzzle.about?.title,
    (settings.start || settings.goal) &&
      `${puzzle.about?.start ?? ""} → ${settings.goal ?? puzzle.about?.goals[0] ?? "…"}`,
    viewName(view),
    "stategraph",
  ];
  useEffect(() => {
    document.title = title.filter(Boolean).join(" · ");
  }, title);
  return (
    <PuzzleContext.Provider value={puzzle}>
      <Shown />
    </PuzzleContext.Provider>
  );
}

function App(): VNode {
  useRedrawing();
  const { problem, shared } = page;
  useEffect(() => {
    document.documentElement.lang = say("en", "zh-CN");
  }, [page.lang]);
  return (
    <>
      <Header />
      {problem !== SHARED || shared.draft ? (
        // Another puzzle gets a new desk, so nothing of the last stays on the screen.
        <Desk key={[problem, draftOf(problem)?.serial, shared.packed].join()} />
      ) : (
        shared.draft === null && (
          <p class="hint notice error">
            {say(
              "The puzzle in this link is damaged. The link may have been cut short: ask for it again, or for a saved page.",
              "链接中的问题已损坏，可能是链接不完整。请对方重新发送，或改发另存的网页。",
            )}
          </p>
        )
      )}
      {page.news && (
        <div class="banner row" role="status">
          <page.news />
          {page.isUndoable && <Button onClick={undo}>{say("Undo that", "撤销这一操作")}</Button>}
          <Cross onClick={tell} />
        </div>
      )}
    </>
  );
}

let lastTap: MouseEvent | undefined;

/** In a game or an exercise, the second tap would be a move that nobody meant. */
function ignoreDoubleTap(event: MouseEvent): void {
  if (event.detail === 0 || !(event.target as Element).closest(".once")) return;
  if (
    lastTap &&
    event.timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds &&
    Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < DOUBLE_TAP.pixels
  )
    event.stopPropagation();
  else lastTap = event;
}

/** These came last in the browsers that the page names. In an older one, that message stays. */
function isSupported(): boolean {
  const emptyModule = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
  try {
    return Boolean(new WebAssembly.Module(emptyModule) && DecompressionStream && Array.prototype.findLast);
  } catch {
    return false;
  }
}

if (isSupported()) {
  const root = document.getElementById("app") as HTMLElement;
  startEngine();
  addEventListener("click", ignoreDoubleTap, true);
  root.replaceChildren();
  render(<App />, root);
}
