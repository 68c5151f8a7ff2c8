import { Figure } from "./figure.js";
import { Viewport } from "./viewport.js";

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {import("./figure.js").Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const { states, solutions, words } = data;
const svg = /** @type {SVGSVGElement} */ (byId("viewport").querySelector("svg"));
const figure = new Figure(svg, data);
const viewport = new Viewport(byId("viewport"), svg, tap);
const chooser = /** @type {HTMLSelectElement} */ (byId("solutions"));
const finder = /** @type {HTMLInputElement} */ (byId("find"));
const hider = /** @type {HTMLInputElement} */ (byId("hide"));

let isGame = false;
/** The states that the player has been through. */
let game = [0];
/** How far the chosen solution has been followed. */
let step = 0;
let timer = 0;

/** @type {(name: string, value: string | number) => string} */
const phrase = (name, value) => words[name].replace("#", () => String(value));
const solution = () => solutions[chooser.selectedIndex]?.states ?? [0];
const here = () => states[game[game.length - 1]];
const isOver = () => here().goal || here().reason !== null;

/** @type {(tag: string, text: string) => HTMLElement} */
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/**
 * A disabled button would drop the keyboard's focus, so buttons only look disabled.
 * @type {(id: string, enabled: boolean) => void}
 */
function enable(id, enabled) {
  byId(id).setAttribute("aria-disabled", String(!enabled));
}

/** @type {(move: import("./figure.js").Move) => HTMLElement} */
function moveButton(move) {
  const button = element("button", "");
  button.append(element("span", move.words), element("b", states[move.to].label));
  // A player finds out by trying.
  button.classList.toggle("unsafe", !isGame && states[move.to].reason !== null);
  button.addEventListener("click", () => {
    if (isGame) showGame([...game, move.to]);
    else inspect(move.to);
    const next = byId("moves").querySelector("button") ?? byId(isGame ? "undo" : "back");
    next.focus({ preventScroll: true });
  });
  return button;
}

/** @type {(walk: number[], message: string, tapped?: number) => void} */
function show(walk, message, tapped) {
  const index = walk[walk.length - 1];
  const state = states[index];
  const kind = state.reason !== null ? "unsafe" : state.goal ? "goal" : index === 0 ? "start" : "safe";
  const box = figure.mark(walk, tapped);
  if (box && tapped === undefined) viewport.reveal(box);
  byId("message").textContent = message;
  byId("label").textContent = state.label;
  Object.assign(byId("badge"), { textContent: words[kind] + (box ? "" : ` · ${words.offFigure}`), className: kind });
  byId("reason").textContent = state.reason;
  const scene = data.art.scenes[index];
  byId("scene").toggleAttribute("hidden", !scene);
  byId("scene").setAttribute("viewBox", `0 0 ${data.art.size.join(" ")}`);
  // The shapes are the program's own markup, with any text in them escaped.
  byId("scene").innerHTML = scene?.map((shape) => data.art.shapes[shape]).join("") ?? "";
  const fields = [...state.fields, [words.distance, String(state.distance ?? words.noWay)]];
  byId("fields").replaceChildren(...fields.flatMap(([name, value]) => [element("dt", name), element("dd", value)]));
  const moves = isGame && isOver() ? [] : (state.moves?.map(moveButton) ?? [element("p", words.beyond)]);
  byId("moves").replaceChildren(...moves);
  byId("moves").previousElementSibling?.toggleAttribute("hidden", moves.length === 0);
}

/** @type {(index: number, tapped?: number) => void} */
function inspect(index, tapped) {
  setMode(false);
  show([index], "", tapped);
}

/** @type {(wanted: number) => void} */
function showStep(wanted) {
  const path = solution();
  step = Math.min(Math.max(wanted, 0), path.length - 1);
  const joining = states[path[step - 1]]?.moves?.filter((move) => move.to === path[step]) ?? [];
  const move = joining.sort((a, b) => a.cost - b.cost)[0];
  const count = phrase("step", `${step} / ${path.length - 1}`);
  show(path.slice(0, step + 1), solutions.length === 0 ? "" : `${count} · ${move?.words ?? words.start}`);
  enable("back", step > 0);
  enable("next", step < path.length - 1);
  if (step === path.length - 1) pause();
}

/** @type {(walk: number[]) => void} */
function showGame(walk) {
  game = walk;
  const { reason, goal } = here();
  show(game, reason === null ? phrase(goal ? "won" : "made", game.length - 1) : phrase("lost", reason));
  enable("undo", game.length > 1);
  enable("hint", !isOver());
}

function hint() {
  if (isOver()) return;
  const { moves, distance } = here();
  const best = moves?.findIndex((move) => (states[move.to].distance ?? Infinity) + move.cost === distance) ?? -1;
  byId("moves").children[best]?.classList.add("hinted");
  byId("message").textContent = !moves ? words.beyond : best < 0 ? words.stuck : phrase("try", moves[best].words);
}

function pause() {
  clearInterval(timer);
  timer = 0;
  byId("play").textContent = words.play;
}

function play() {
  if (timer) return pause();
  timer = window.setInterval(() => showStep(step + 1), 1000);
  byId("play").textContent = words.pause;
  showStep(step === solution().length - 1 ? 0 : step + 1);
}

/** @type {(wanted: boolean) => void} */
function setMode(wanted) {
  pause();
  isGame = wanted;
  byId("watch").hidden = isGame;
  byId("game").hidden = !isGame;
  byId("watch-tab").setAttribute("aria-pressed", String(!isGame));
  byId("game-tab").setAttribute("aria-pressed", String(isGame));
}

/** @type {(target: Element) => void} */
function tap(target) {
  const group = target.closest(".node");
  if (!group) return;
  const node = Number(group.id.replace("node", ""));
  const index = data.nodes[node];
  if (index === null) byId("message").textContent = group.textContent === "…" ? words.offFigure : words.unreachable;
  else if (isGame && !isOver() && here().moves?.some((move) => move.to === index)) showGame([...game, index]);
  else inspect(index, node);
}

/** @type {(event: Event) => void} */
function find(event) {
  event.preventDefault();
  /** @type {(text: string) => string[]} */
  const parts = (text) =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/-?[\p{L}\p{N}_]+|\|/gu) ?? [];
  const wanted = parts(finder.value);
  // With and without separators, since `1,10` and `11,0` differ but `3,3,1` and `331` do not.
  const found = [",", ""].map((joint) =>
    states.findIndex((state) =>
      [state.label, state.values].some((text) => parts(text).join(joint) === wanted.join(joint)),
    ),
  );
  const index = found.find((index) => index >= 0);
  if (index === undefined) byId("message").textContent = words.notFound;
  else inspect(index);
}

/** @type {(wanted: number) => void} */
function stepTo(wanted) {
  setMode(false);
  showStep(wanted);
}

/** @type {Record<string, () => void>} */
const clicks = {
  "watch-tab": () => stepTo(step),
  "game-tab": () => {
    setMode(true);
    showGame(game);
  },
  back: () => stepTo(step - 1),
  next: () => stepTo(step + 1),
  play,
  undo: () => showGame(game.slice(0, Math.max(game.length - 1, 1))),
  hint,
  restart: () => showGame([0]),
  "zoom-in": () => viewport.zoom(1.3),
  "zoom-out": () => viewport.zoom(1 / 1.3),
  fit: () => viewport.fit(),
  hide: () => svg.classList.toggle("hide-unsafe", hider.checked),
  save: () => figure.save(),
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
byId("search").addEventListener("submit", find);
chooser.addEventListener("change", () => stepTo(0));
byId("watch").addEventListener("keydown", (event) => {
  const stride = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (stride && event.target !== chooser) stepTo(step + stride);
});

chooser.append(...solutions.map(({ name }) => element("option", name)));
chooser.hidden = solutions.length === 0;
enable("play", solutions.length > 0);
byId("note").textContent = data.note;
showStep(0);
