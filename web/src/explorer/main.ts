import { Explorer } from "./panel";

new Explorer(
  document.getElementById("explorer") as HTMLElement,
  JSON.parse(document.getElementById("data")?.textContent ?? ""),
  decodeURIComponent(location.pathname).replace(/^.*\/|\.\w+$/g, "") || "figure",
);
