import type { VNode } from "preact";
import { Button, Segments } from "../controls";
import { cleared, type Field, flagsOf, keysOf, ofRole, ownFields, SEED, withConventions, without } from "../fields";
import { controlsOf } from "../form";
import { change, page, puzzleOptions, say } from "../page";
import { showParts } from "../parts";
import type { Words } from "../places";
import { useAsked, usePuzzle } from "../puzzle";
import { View } from "../view";
import { searches } from "./stepper";

/** What can be marked, each by the option that gives it, and how to give it. */
const MARKED: Record<string, Words> = {
  answer: [
    "Type an answer, as states or as moves in your own words. It is marked as you type.",
    "请输入答案，写状态或用自己的话写走法都可以，边输入边批改。",
  ],
  file: [
    "Choose or drop the class's answers, and the key if the homework has one. The verdicts are added to your own workbook.",
    "请选择或拖入全班的答案；作业有答案文件的，也一并给出。批改结果可以写回原来的工作簿。",
  ],
  diagram: [
    "Choose a student's state diagram, or drop it here: a list of edges, a matrix, DOT or Mermaid.",
    "请选择学生画的状态图，或把它拖到这里：边的列表、邻接矩阵、DOT 或 Mermaid。",
  ],
};

function useFields(marked: string, hasKey: boolean): Field[] {
  const puzzle = usePuzzle();
  const others = Object.keys(MARKED).filter((name) => name !== marked);
  const orders = searches().map(({ name, label }) => ({ name, label: say("the order of #", "#的扩展顺序", label) }));
  const own = ownFields("check", {
    key: { role: "apart" },
    [marked]: { role: "apart" },
    search: { label: say("Answers give", "答案的内容"), choices: orders },
  }).filter(({ flag, needs }) => !others.some((other) => other === flag || other === needs));
  const unsearched = ofRole(own, "plain", "habit", "apart");
  if (marked === "diagram") {
    // These say how the puzzle's own file is read, if that is a graph.
    const reading = puzzleOptions().filter(({ orNeeds }) => !puzzle.flags?.graph && orNeeds === marked);
    return [...unsearched, ...reading.map((field) => ({ ...field, key: `diagram-${field.key}` }))];
  }
  // A class is marked on one graph only if that is said here.
  const seed = puzzle.fields
    .filter(({ flag }) => flag === SEED && marked === "file")
    .map((field) => ({
      ...field,
      key: "check-seed",
      label: say("The graph's number, if all had the same", "图的编号（全班用同一张图时）"),
      usual: "",
      isFirst: true,
      error: undefined,
    }));
  return without(hasKey ? unsearched : [...withConventions(own), ...seed], "theme", "dpi", "font");
}

export function CheckView(): VNode {
  const { settings, files, lang } = page;
  const marked = Object.hasOwn(MARKED, settings.mark) ? settings.mark : "answer";
  const hasKey = marked === "file" && Boolean(files.key?.length);
  const fields = useFields(marked, hasKey);
  const isGiven = Boolean(marked === "answer" ? settings.answer?.trim() : files[marked]?.length);
  const asked = useAsked(
    "check",
    isGiven && { for: "result" },
    fields,
    marked === "file" ? { [SEED]: flagsOf(fields)[SEED] } : {},
    // A key holds the whole homework, so the puzzle on the page has no say.
    hasKey ? { flags: { lang }, uploads: {} } : undefined,
  );
  const ends = keysOf(ofRole(puzzleOptions(), "end"));
  const labels = {
    answer: say("One answer", "一份答案"),
    file: say("A class list", "班级名单"),
    diagram: say("A state diagram", "状态图"),
  };
  return (
    <View
      key={marked}
      asked={asked}
      isApart={hasKey}
      form={
        <>
          <Segments id="marked" value={marked} set={(mark) => change({ mark })} labels={labels} />
          {/* The key comes before the answers that it marks. */}
          {controlsOf(ofRole(asked.fields, "apart").reverse())}
          {!hasKey && ends.some((key) => settings[key]) && (
            <p class="verdict doubt">
              {say("The start or the goal is not the puzzle's own.", "初始状态或目标状态不是问题原有的。")}{" "}
              <Button onClick={() => change(cleared(ends))}>{say("Use its own", "改用原有的")}</Button>
            </p>
          )}
        </>
      }
      show={showParts}
      hint={say(...MARKED[marked])}
      offers={marked === "answer" ? undefined : {}}
    />
  );
}
