import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { addressOf } from "./address";
import { Button } from "./controls";
import { asFileName, stemOf } from "./draft";
import { keysOf, ownFields } from "./fields";
import { forOthers, savePage } from "./link";
import { draftOf, page, say, viewName } from "./page";
import { type Flags, only } from "./protocol";

/** Mail and chat programs cut longer ones. */
const LONGEST_LINK = 8000;

/** Marking holds the model answer, and a sweep is a key. */
function withoutAnswers(): Flags {
  const keys = (...commands: string[]): string[] => keysOf(commands.flatMap((command) => ownFields(command)));
  const [teachers, others] = [keys("check", "sweep"), keys("export", "trace", "report")];
  const isTeachers = (key: string): boolean =>
    /^(range\.|check-|diagram-|mark$)/.test(key) || (teachers.includes(key) && !others.includes(key));
  // The views that show a solution are left too, for one where the reader finds it.
  return { ...only(page.settings, (key) => !isTeachers(key)), ...(page.place === "teach" && { tab: "play" }) };
}

/** Says what a link or a saved page holds, before it is handed out. */
export function Share(): VNode {
  const { settings, problem } = page;
  const [hasAnswers, setHasAnswers] = useState(false);
  const [shared, setShared] = useState<Flags>();
  const [done, setDone] = useState("");
  const [draft, safe] = [draftOf(problem), withoutAnswers()];
  const wanted = hasAnswers ? settings : safe;
  // Safari lets only the click itself write to the clipboard, so the link is made before.
  useEffect(() => void forOthers(wanted, draft).then(setShared), [addressOf(wanted), draft]);
  const link = location.href.split("#")[0] + addressOf(shared ?? {});
  const copy = async (): Promise<void> => {
    const caution =
      location.protocol === "file:"
        ? say(
            "It names a file on this computer. For others, save a page.",
            "它指向的是本机上的文件；要发给别人，请另存为网页。",
          )
        : "";
    try {
      await navigator.clipboard.writeText(link);
      setDone(`${say("The link is copied.", "链接已复制。")} ${caution}`);
    } catch {
      setDone(`${say("Copy this link.", "请复制这个链接。")} ${caution}`);
    }
  };
  const save = async (): Promise<void> => {
    await savePage(draft ? asFileName(stemOf(draft.name)) : problem, shared ?? {});
    setDone(say("Saved. Send that file to anyone.", "已保存，可以把这个文件发给别人。"));
  };
  const view = wanted.tab === "play" ? "play" : page.view;
  const copyLink = say("Copy a link", "复制链接");
  return (
    <div class="share">
      <p>
        {draft
          ? say(
              "A link or a saved page holds the draft, its estimates and its settings, and no other file.",
              "链接和另存的网页含有草稿、估计值和各项设置，不含其他文件。",
            )
          : say(
              "A link or a saved page holds the puzzle and its settings, and no file.",
              "链接和另存的网页含有问题及其设置，不含任何文件。",
            )}{" "}
        {say("It opens on #.", "打开后显示“#”。", viewName(view))}{" "}
        {["figure", "solve", "search", "compare", "tables", "report"].includes(view) &&
          say("That shows a solution.", "那里可以看到解。")}
      </p>
      {addressOf(safe) !== addressOf(settings) && (
        <label>
          <input type="checkbox" checked={hasAnswers} onChange={() => setHasAnswers(!hasAnswers)} />{" "}
          {say("Add what I have set under Teach, which holds answers", "连同“教学”中的设置（含有答案）一起分享")}
        </label>
      )}
      {shared && (
        <div class="row">
          {link.length > LONGEST_LINK ? (
            say("This draft is too long for a link.", "草稿太长，放不进链接。")
          ) : (
            <>
              <input
                id="link"
                readOnly
                aria-label={copyLink}
                value={link}
                onFocus={(event) => event.currentTarget.select()}
              />
              <Button class="primary" onClick={copy}>
                {copyLink}
              </Button>
            </>
          )}
          <Button onClick={save}>{say("Save as a page", "另存为网页")}</Button>
        </div>
      )}
      <p>{done}</p>
    </div>
  );
}
