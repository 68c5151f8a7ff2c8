import start, { Engine } from "../../build/engine";
import { unpacked } from "./packing";
import type { FromWorker, Reply, ToWorker, Upload } from "./protocol";

const send = (message: FromWorker, transfer: Transferable[] = []): void => postMessage(message, { transfer });
let started: Promise<Engine | undefined> | undefined;
let lastReport = 0;

Object.assign(globalThis, {
  reportProgress(work: string, done: number): void {
    if (performance.now() - lastReport < 100) return;
    lastReport = performance.now();
    send({ progress: { work, done } });
  },
});

/** The byte-order mark keeps a text what it is, whatever encoding is named for it. */
const bytesOf = ({ bytes, text }: Upload): Uint8Array => bytes ?? new TextEncoder().encode(`\ufeff${text}`);

async function load(engine: string | WebAssembly.Module): Promise<Engine> {
  const headers = { "Content-Type": "application/wasm" };
  const module =
    typeof engine === "string"
      ? await WebAssembly.compileStreaming(new Response(unpacked(engine), { headers }))
      : engine;
  await start({ module_or_path: module });
  send({ module });
  return new Engine();
}

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  if ("engine" in data) {
    started = load(data.engine).catch((error) => void send({ failure: { kind: "unsupported", text: String(error) } }));
    return;
  }
  const engine = await started;
  if (!engine) return;
  try {
    for (const font of data.fonts) {
      if (typeof font !== "string") engine.add_font(font.name, bytesOf(font));
      else engine.add_font("", new Uint8Array(await new Response(unpacked(font)).arrayBuffer()));
    }
    for (const [option, files] of Object.entries(data.uploads))
      for (const file of files ?? []) engine.attach(option, file.name, bytesOf(file), file.encoding);
    const reply: Reply = JSON.parse(engine.ask(JSON.stringify(data.request)));
    for (const [index, file] of reply.files.entries()) file.bytes = engine.take(index) as Uint8Array<ArrayBuffer>;
    send(
      { reply },
      reply.files.map((file) => file.bytes.buffer),
    );
  } catch (error) {
    send({ failure: { kind: "crashed", text: String(error) } });
  }
});
