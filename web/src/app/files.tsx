import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { Button, Cross, Select } from "./controls";
import { allOptions, cleared, fieldFor, keysOf } from "./fields";
import { tellError } from "./notices";
import { change, edit, page, say, tell } from "./page";
import type { Upload } from "./protocol";

/** More than any list or font needs, and little enough to read at once. */
const MOST_MEGABYTES = 60;
const NO_TEXT = /\.(xls[xmb]?|ods|et|png|jpe?g|tt[fc]|ot[fc])$/i;

type Take = (file: Upload) => unknown;

/** An address may name an encoding, which goes to the first file of text and no other. */
export async function read(file: File, take: Take): Promise<void> {
  const [{ name }, { settings }] = [file, page];
  if (file.size > MOST_MEGABYTES * 1e6)
    return tellError(say("# is larger than # MB.", "# 超过了 # MB。", name, MOST_MEGABYTES));
  const encoding = (!NO_TEXT.test(name) && (settings["file-encoding"] || settings.encoding)) || undefined;
  if (encoding) change(cleared(["encoding", "file-encoding"]));
  await file.arrayBuffer().then(
    (buffer) => take({ name, bytes: new Uint8Array(buffer), encoding }),
    () => tellError(say("# could not be read.", "无法读取 #。", name)),
  );
}

/** Gives a file to an option, along with these settings. */
export function hand(file: Upload, flag: string, settings = {}): void {
  const earlier = page.files[flag] ?? [];
  // Where things stood in one file says nothing of another.
  const isAnother = earlier.length > 0 && earlier[0].name !== file.name;
  const outdated = cleared(keysOf(allOptions().filter(({ needs }) => isAnother && needs === flag)));
  const all = fieldFor(allOptions(), flag)?.isRepeatable ? [...earlier, file] : [file];
  edit({ files: { [flag]: all }, settings: { ...outdated, ...settings } });
  tell();
}

export function FileButton({ id, label, take }: { id: string; label: string; take: Take }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const choose = (chooser: HTMLInputElement): void => {
    for (const file of chooser.files ?? []) read(file, take);
    // The same file may be chosen again after it has changed.
    chooser.value = "";
  };
  return (
    <>
      <Button id={id} onClick={() => input.current?.click()}>
        {label}
      </Button>
      <input ref={input} type="file" hidden onChange={(event) => choose(event.currentTarget)} />
    </>
  );
}

/** A file, with its own encoding if it is bytes of text. It is set to undefined when it is taken away. */
export function FileChip({ file, set }: { file: Upload; set: (file?: Upload) => void }): VNode {
  const choices = [
    { name: "", label: "UTF-8" },
    { name: "gbk", label: say("GBK (simplified Chinese)", "GBK（简体中文）") },
    { name: "big5", label: say("Big5 (traditional Chinese)", "Big5（繁体中文）") },
    { name: "shift_jis", label: say("Shift JIS (Japanese)", "Shift JIS（日文）") },
    { name: "euc-kr", label: say("EUC-KR (Korean)", "EUC-KR（韩文）") },
    { name: "windows-1252", label: say("Windows-1252 (Western)", "Windows-1252（西欧）") },
    { name: "utf-16le", label: "UTF-16" },
  ];
  return (
    <span class="chip">
      <span>{file.name}</span>
      {file.bytes && !NO_TEXT.test(file.name) && (
        <Select
          aria-label={say("Encoding of #", "# 的编码", file.name)}
          value={file.encoding ?? ""}
          set={(encoding) => set({ ...file, encoding: encoding || undefined })}
          choices={choices}
        />
      )}
      <Cross name={file.name} onClick={set} />
    </span>
  );
}
