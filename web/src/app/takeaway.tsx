import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { download } from "../explorer/dom";
import { Button, Menu } from "./controls";
import { FieldsContext, Notices, Working } from "./notices";
import { page, say, tell } from "./page";
import type { Choice, Flags, Reply, Saved } from "./protocol";
import type { Asked } from "./puzzle";

interface Download extends Choice {
  flags?: Flags;
}

export interface Offers {
  /** Which of the result's formats suit the view. */
  suits?: (format: Saved) => boolean;
  /** These are in sight, in place of the menu. */
  buttons?: Download[];
  /** These follow the formats in the menu. */
  more?: Download[];
  /** What the command line needs besides, where that is not a format. */
  ending?: string;
}

/** The clipboard takes no other picture. */
const COPIED = "png";

/** The ways to take a result away. */
export function Takeaway({
  asked,
  suits = () => true,
  buttons,
  more = [],
  ending,
}: Offers & { asked: Asked<unknown> }): VNode {
  const [work, setWork] = useState<AbortController>();
  const fields = useContext(FieldsContext);

  const make = async (format: string, flags?: Flags): Promise<Reply> => {
    work?.abort();
    const control = new AbortController();
    setWork(control);
    const reply = await asked.askInstead({ for: "files", format }, flags, control.signal);
    setWork((current) => (current === control ? undefined : current));
    return reply;
  };
  const keep = ({ files, error, notices }: Reply, summary: string): void => {
    for (const file of files) download(file.name, file.bytes);
    tell(() => (
      <FieldsContext.Provider value={fields}>
        {!error && summary}
        <Notices notices={error ? [error] : notices} told={asked.good?.notices} />
      </FieldsContext.Provider>
    ));
  };
  const save = async ({ name, flags }: Download): Promise<void> => {
    const reply = await make(name, flags);
    keep(reply, say("Saved #", "已保存 #", reply.files.map((file) => file.name).join(", ")));
  };
  const copy = async (): Promise<void> => {
    const made = make(COPIED);
    const picture = made.then(({ files }) => new Blob([files[0].bytes], { type: "image/png" }));
    picture.catch(() => undefined);
    try {
      // A promise keeps the click's permission alive while the picture is drawn.
      await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
      tell(() => say("Copied. Paste it into Word.", "已复制，可以粘贴到 Word 中。"));
    } catch {
      keep(
        await made,
        say("The browser would not copy it, so it was saved as a file.", "浏览器不允许复制，已改为保存成文件。"),
      );
    }
  };
  const button = (offer: Download): VNode => (
    <Button class={buttons && "primary"} onClick={() => save(offer)}>
      {offer.label}
    </Button>
  );
  const formats = page.catalog.formats.filter((format) => asked.good?.formats.includes(format.name) && suits(format));
  const plain = formats.filter(({ needsFonts }) => !needsFonts);
  const written = plain.find(({ holdsAFigure }) => holdsAFigure) ?? plain[0];
  const asCommand = say("As a command", "对应的命令");
  return (
    <div class="takeaway row">
      {work && <Working cancel={() => work.abort()} />}
      {buttons?.map(button) ??
        (formats.some(({ name }) => name === COPIED) && (
          <Button onClick={copy}>{say("Copy figure", "复制图片")}</Button>
        ))}
      <Menu label={buttons ? asCommand : say("Download", "下载")}>
        {!buttons && [...formats, ...more].map(button)}
        {!buttons && <small>{asCommand}</small>}
        <code id="command">
          {`${asked.reply?.commandLine ?? ""} ${ending ?? (written ? `--format ${written.name}` : "")}`.trim()}
        </code>
      </Menu>
    </div>
  );
}
