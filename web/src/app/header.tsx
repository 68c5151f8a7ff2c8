import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { addressOf, forgetting, handout } from "./address";
import type { Bringer } from "./bring";
import { Button, Menu, Select } from "./controls";
import { asFileName, type Draft, stemOf } from "./draft";
import { puzzleSettings } from "./fields";
import { FileButton } from "./files";
import { forOthers, OWN, SHARED, savePage } from "./share";
import { KINDS, starter } from "./starters";
import { usePage } from "./state";

/** Mail and chat programs cut longer ones. */
const LONGEST_LINK = 8000;

interface Props {
  problem: string;
  /** The user's own, and the one that is shown. */
  drafts: { own: Draft | undefined; shown: Draft | undefined };
  bringer: Bringer;
}

export function Header({ problem, drafts: { own, shown }, bringer }: Props): VNode {
  const page = usePage();
  const { say, catalog, settings, change, lang } = page;
  const [shared, setShared] = useState<{ words: string; link?: string }>();
  const puzzles = [
    ...catalog.puzzles,
    ...(own || problem === OWN ? [{ name: OWN, label: say("own", stemOf((own ?? shown)?.name ?? "")) }] : []),
    ...(handout.draft || problem === SHARED ? [{ name: SHARED, label: say("shared") }] : []),
  ];
  const choose = (name: string): void => {
    const kept = name === OWN ? own?.settings : name === SHARED ? handout : undefined;
    change({ ...forgetting(settings), ...puzzleSettings(catalog, kept ?? {}), problem: name });
  };
  const copyLink = async (): Promise<void> => {
    const link = location.href.split("#")[0] + addressOf(await forOthers(settings, shown));
    if (link.length > LONGEST_LINK) return setShared({ words: say("linkTooLong") });
    const isCopied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    const words = [say(isCopied ? "linkCopied" : "copyThis"), location.protocol === "file:" ? say("linkIsLocal") : ""];
    setShared({ words: words.join(" "), link });
  };
  const save = async (): Promise<void> => {
    await savePage(shown ? asFileName(stemOf(shown.name)) : problem, await forOthers(settings, shown));
    setShared({ words: say("pageSaved") });
  };
  return (
    <>
      <header class="top">
        <h1>stategraph</h1>
        <Select id="problem" aria-label={say("problem")} value={problem} set={choose} choices={puzzles} />
        <Menu label={say("new")}>
          {KINDS.map((kind) => (
            <Button onClick={() => bringer.replace(starter(kind, page))}>{say(`new=${kind}`)}</Button>
          ))}
          <small>{say("examples")}</small>
          {catalog.examples.slice(1).map((example) => (
            <Button onClick={() => bringer.replace({ ...example, isChanged: false })}>
              {catalog.puzzles.find(({ name }) => name === stemOf(example.name))?.label ?? example.name}
            </Button>
          ))}
        </Menu>
        <FileButton id="open-file" label={say("open")} onFile={bringer.bring} />
        <Menu label={say("share")}>
          <Button onClick={copyLink}>{say("copyLink")}</Button>
          <Button onClick={save}>{say("savePage")}</Button>
        </Menu>
        <button
          type="button"
          class="language"
          lang={lang === "zh" ? "en" : "zh-CN"}
          onClick={() => change({ lang: lang === "zh" ? "en" : "zh" })}
        >
          {say("otherLanguage")}
        </button>
      </header>
      {bringer.banner}
      {shared && (
        <div class="banner row">
          <span role="status">{shared.words}</span>
          {shared.link && (
            <input
              id="link"
              readOnly
              aria-label={say("copyLink")}
              value={shared.link}
              onFocus={(event) => event.currentTarget.select()}
            />
          )}
          <Button label={say("close")} onClick={() => setShared(undefined)}>
            ×
          </Button>
        </div>
      )}
    </>
  );
}
