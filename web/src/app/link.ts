import { download } from "../explorer/dom";
import { addressOf, withoutDraft } from "./address";
import { type Draft, draftIn, SHARED } from "./draft";
import { wholePage } from "./engine";
import { packed, unpacked } from "./packing";
import type { Flags } from "./protocol";

/** A few bytes of gzip can unpack to gigabytes. */
const MOST_CHARACTERS = 30_000_000;

/** What the page says before its script has run, or where that cannot. */
export const NEEDS = document.getElementById("app")?.firstElementChild as HTMLElement;

/** The settings for someone else, with the draft in them. The language is left to the reader. */
export async function forOthers({ lang: _, ...settings }: Flags, draft: Draft | undefined): Promise<Flags> {
  if (!draft) return withoutDraft(settings);
  const text = await packed(JSON.stringify({ ...draft, settings: undefined }));
  return { ...settings, problem: SHARED, draft: text.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "") };
}

/** It fails, or gives null, if the text is damaged. */
export async function sharedDraft(text: string): Promise<Draft | null> {
  let json = "";
  const write = (chunk: string): void => {
    json += chunk;
    if (json.length > MOST_CHARACTERS) throw new RangeError("the draft is too large");
  };
  await unpacked(text.replace(/-/g, "+").replace(/_/g, "/"))
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write }));
  return draftIn(JSON.parse(json)) ?? null;
}

/** Saves this file again, so that it opens with these settings. An address has no `<`, so it stays text. */
export async function savePage(stem: string, settings: Flags): Promise<void> {
  await wholePage;
  const copy = document.documentElement.cloneNode(true) as HTMLElement;
  for (const added of copy.querySelectorAll("style:not(#style)")) added.remove();
  copy.querySelector("#app")?.replaceChildren(NEEDS.cloneNode(true));
  copy.querySelector("#handout")?.replaceChildren(addressOf(settings));
  download(`${stem}.html`, `<!doctype html>\n${copy.outerHTML}\n`);
}
