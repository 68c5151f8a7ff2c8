import type { VNode } from "preact";
import { handout } from "./address";
import { bring, replace } from "./bring";
import { Button, Menu, PuzzleSelect } from "./controls";
import { OWN, SHARED } from "./draft";
import { forgetting } from "./fields";
import { FileButton } from "./files";
import { change, isInText, page, puzzleSettings, redo, say, tell, undo } from "./page";
import { PLACES } from "./places";
import { Share } from "./share";
import { examples, type Starter, starters } from "./starters";

addEventListener("keydown", (event) => {
  // A field has a history of its own keys.
  if (!(event.ctrlKey || event.metaKey) || isInText(event)) return;
  const key = event.key.toLowerCase();
  if (key === "y" || (key === "z" && event.shiftKey)) redo();
  else if (key === "z") undo();
});

function choose(problem: string): void {
  const kept = problem === OWN ? page.draft?.settings : problem === SHARED ? handout : undefined;
  change({ ...forgetting(), ...puzzleSettings(kept ?? {}), problem });
  tell();
}

export function Header(): VNode {
  const offer = ([label, draft]: Starter): VNode => <Button onClick={() => replace(draft, "figure")}>{label}</Button>;
  return (
    <header class="top">
      <h1>stategraph</h1>
      <PuzzleSelect id="problem" value={page.problem} set={choose} />
      <Menu label={say("New", "新建")}>
        {starters().map(offer)}
        <small>{say("From an example", "从示例开始")}</small>
        {examples().map(offer)}
      </Menu>
      <FileButton id="open-file" label={say("Open…", "打开……")} take={bring} />
      <div class="segments">
        <Button label={say("Undo", "撤销")} isIdle={page.past.length === 0} onClick={undo}>
          ↶
        </Button>
        <Button label={say("Redo", "重做")} isIdle={page.future.length === 0} onClick={redo}>
          ↷
        </Button>
      </div>
      <nav aria-label={say("Places", "板块")}>
        {Object.entries(PLACES).map(([place, { name, views }]) => (
          <Button aria-current={place === page.place} onClick={() => change({ tab: Object.keys(views)[0] })}>
            {say(...name)}
          </Button>
        ))}
      </nav>
      <Button onClick={() => tell(Share)}>{say("Share", "分享")}</Button>
      <Button lang={say("zh-CN", "en")} onClick={() => change({ lang: page.lang === "zh" ? "en" : "zh" })}>
        {say("中文", "English")}
      </Button>
    </header>
  );
}
