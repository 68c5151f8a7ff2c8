export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  textContent = "",
  className = "",
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { textContent, className });
}

export function shape(name: string, attributes: Record<string, string | number>): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}

/** Only for the engine's own markup, in which users' text is escaped. */
export function parseSvg(markup: string): SVGSVGElement {
  const root = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  return document.adoptNode(root) as unknown as SVGSVGElement;
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
