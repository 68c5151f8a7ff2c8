import type { VNode } from "preact";
import { Button } from "../controls";
import { forgetting, ofRole, ownFields, SEED, withConventions } from "../fields";
import { controlsOf } from "../form";
import { change, page, say, viewName } from "../page";
import { showParts } from "../parts";
import { useAsked } from "../puzzle";
import { View } from "../view";

export function HomeworkView(): VNode {
  const fields = ownFields("sweep", {
    search: { label: say("The question", "题目") },
    roster: { role: "apart" },
  }).filter(({ flag, needs }) => flag !== "sheets" && ![flag, needs].includes("distance"));
  const asked = useAsked(
    "sweep",
    Boolean(page.files.roster?.length) && { for: "result" },
    withConventions(fields),
    // The roster settles each student's graph, whichever one is on the page.
    { sheets: "on", [SEED]: undefined },
  );
  const buttons = [
    { name: "docx", label: say("Sheets (Word)", "练习卷（Word）") },
    { name: "xlsx", label: say("Key (Excel)", "答案（Excel）") },
  ];
  return (
    <View
      asked={asked}
      form={
        <>
          <p class="notice">
            {say(
              "Give the class list, choose the question, check the preview, and save the sheets and the key.",
              "给出名单，选择题目，查看预览，再保存练习卷和答案。",
            )}
          </p>
          {controlsOf(ofRole(asked.fields, "apart"))}
          {page.problem !== "random" && (
            <Button onClick={() => change({ ...forgetting(), problem: "random" })}>
              {say("Give each student a graph of their own", "给每名学生一张不同的图")}
            </Button>
          )}
        </>
      }
      show={showParts}
      under={() => (
        <div class="steering">
          <p>
            {say("Keep the key. It marks the answers when they come in.", "请保存好答案文件，收到作业后用它来批改。")}
          </p>
          <Button onClick={() => change({ tab: "check", mark: "file" })}>{viewName("check")}</Button>
        </div>
      )}
      hint={say(
        "Choose a class list with names and numbers, or drop it here.",
        "请选择带姓名和学号的班级名单，或把它拖到这里。",
      )}
      offers={{ buttons, ending: '--format "docx,xlsx"' }}
    />
  );
}
