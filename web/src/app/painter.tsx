import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Counter, Segments } from "./controls";
import { isWhole } from "./fields";
import { isTyping, say } from "./page";
import type { About } from "./protocol";
import { cellOf } from "./stage";

const [WALL, FLOOR, START, GOAL] = "#.SG";
const [SHORTEST_SIDE, LONGEST_SIDE] = [3, 60];

type Cells = string[][];

const textOf = (cells: Cells): string => `${cells.map((row) => row.join("")).join("\n")}\n`;

/** Text that the painter wrote is read at once. Any other maze is as the engine has read it. */
export function cellsOf(text: string, about: About | undefined): Cells | undefined {
  const rows = text.trimEnd().split("\n");
  const isOwn = rows.every((row) => /^[#.SG]+$/.test(row) && row.length === rows[0].length);
  const hasEnds = [START, GOAL].every((sign) => text.split(sign).length === 2);
  if (isOwn && hasEnds && Math.max(rows.length, rows[0].length) <= LONGEST_SIDE) return rows.map((row) => [...row]);
  if (!about?.cells || about.goals.length !== 1) return undefined;
  const cells = about.cells.map((row) => [...row]);
  const ends = [about.goals[0], about.start].map(cellOf);
  for (const [at, [row, column]] of ends.entries()) cells[row][column] = [GOAL, START][at];
  return cells;
}

/** An end that is cut off moves to the last free cell. */
function resized(cells: Cells, rows: number, columns: number): string {
  const lines = Array.from({ length: rows }, (_, row) =>
    (cells[row] ?? []).slice(0, columns).join("").padEnd(columns, FLOOR),
  );
  let text = `${lines.join("\n")}\n`;
  for (const end of [GOAL, START]) if (!text.includes(end)) text = text.replace(/[#.](?=[^#.]*$)/, end);
  return text;
}

/** A typed number counts once it is whole: on the way to 30, the 3 would cut the maze. */
function Side({ name, length, set }: { name: string; length: number; set: (length: number) => void }): VNode {
  const [typed, setTyped] = useState<string>();
  const fits = (text: string): boolean =>
    isWhole(text) && Number(text) >= SHORTEST_SIDE && Number(text) <= LONGEST_SIDE;
  const take = (text = ""): void => {
    setTyped(undefined);
    if (fits(text)) set(Number(text));
  };
  return (
    <div class="field number">
      <span class="quiet">{name}</span>
      <Counter
        name={name}
        aria-label={name}
        aria-invalid={typed !== undefined && !fits(typed)}
        least={SHORTEST_SIDE}
        value={typed ?? String(length)}
        set={(text) => (isTyping() ? setTyped(text) : take(text))}
        onBlur={() => take(typed)}
        onKeyDown={({ key }) => key === "Enter" && take(typed)}
      />
    </div>
  );
}

/** The cells on the straight way from one to another, since a quick drag is reported in leaps. */
function between(from: number[], to: number[]): number[][] {
  const count = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
  return Array.from({ length: count + 1 }, (_, at) =>
    from.map((start, axis) => Math.round(start + ((to[axis] - start) * at) / count)),
  );
}

/** `group` tells one stroke from the next. */
export function Painter({ cells, keep }: { cells: Cells; keep: (text: string, group?: string) => void }): VNode {
  const [tool, setTool] = useState(WALL);
  const stroke = useRef<{ sign: string; cells: Cells; last: number[]; group: string }>(null);
  const [rows, columns] = [cells.length, cells[0].length];
  const begin = (last: number[]): void => {
    const sign = tool === WALL && cells[last[0]][last[1]] === WALL ? FLOOR : tool;
    stroke.current = { sign, cells, last, group: `stroke ${performance.now()}` };
    paint(last);
  };
  const paint = (to: number[]): void => {
    const own = stroke.current;
    if (!own) return;
    for (const [row, column] of between(own.last, to)) {
      if ([START, GOAL, own.sign].includes(own.cells[row][column])) continue;
      own.cells = own.cells.map((line) =>
        line.map((old) => (old === own.sign && [START, GOAL].includes(old) ? FLOOR : old)),
      );
      own.cells[row][column] = own.sign;
      keep(textOf(own.cells), own.group);
    }
    own.last = to;
  };
  const cellAt = ({ currentTarget, clientX, clientY }: PointerEvent): number[] => {
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    const along = (share: number, count: number): number => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
    return [along((clientY - top) / height, rows), along((clientX - left) / width, columns)];
  };
  const end = (): void => {
    stroke.current = null;
  };
  const tools = { [WALL]: say("Wall", "墙"), [START]: say("Start", "起点"), [GOAL]: say("Goal", "终点") };
  const cell = (sign: string, row: number, column: number): VNode => (
    // A click without a pointer comes from the keyboard.
    <button
      type="button"
      data-sign={sign}
      aria-label={`(${row},${column}) ${tools[sign] ?? say("Floor", "通路")}`}
      onClick={({ detail }) => detail === 0 && begin([row, column])}
    >
      {sign === START || sign === GOAL ? sign : ""}
    </button>
  );
  return (
    <div class="painter">
      <div class="fields">
        <Segments value={tool} set={setTool} labels={tools} />
        <Side name={say("Rows", "行数")} length={rows} set={(rows) => keep(resized(cells, rows, columns))} />
        <Side name={say("Columns", "列数")} length={columns} set={(columns) => keep(resized(cells, rows, columns))} />
        <p class="notice">
          {say("Tap or drag to put walls, and again to take them away.", "点一下或拖动放上墙，再来一次去掉。")}
        </p>
      </div>
      <div class="easel">
        <div
          class="maze"
          style={{ "--rows": rows, "--columns": columns }}
          onPointerDown={(event) => event.button === 0 && begin(cellAt(event))}
          onPointerMove={(event) => (event.buttons === 1 ? paint(cellAt(event)) : end())}
          onPointerUp={end}
        >
          {cells.map((line, row) => line.map((sign, column) => cell(sign, row, column)))}
        </div>
      </div>
    </div>
  );
}
