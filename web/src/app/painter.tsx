import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button, Counter, Segments } from "./controls";
import { isWhole } from "./fields";
import { type About, cellOf } from "./screen";
import { usePage } from "./state";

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
function resized(cells: Cells, rows: number, columns: number): Cells {
  const flat = Array.from(
    { length: rows * columns },
    (_, at) => cells[Math.floor(at / columns)]?.[at % columns] ?? FLOOR,
  );
  for (const end of [GOAL, START])
    if (!flat.includes(end)) flat[flat.findLastIndex((sign) => sign === FLOOR || sign === WALL)] = end;
  return Array.from({ length: rows }, (_, row) => flat.slice(row * columns, (row + 1) * columns));
}

function Side({ name, length, set }: { name: string; length: number; set: (length: number) => void }): VNode {
  const [typed, setTyped] = useState<string>();
  const take = (text: string): void => {
    const fits = isWhole(text) && Number(text) >= SHORTEST_SIDE && Number(text) <= LONGEST_SIDE;
    setTyped(fits ? undefined : text);
    if (fits) set(Number(text));
  };
  return (
    <div class="field number">
      <span class="quiet">{name}</span>
      <Counter
        name={name}
        aria-label={name}
        aria-invalid={typed !== undefined}
        least={SHORTEST_SIDE}
        value={typed ?? String(length)}
        set={take}
        onBlur={() => setTyped(undefined)}
      />
    </div>
  );
}

export function Painter({ cells, keep }: { cells: Cells; keep: (text: string) => void }): VNode {
  const { say } = usePage();
  const [earlier, setEarlier] = useState<string[]>([]);
  const write = (text: string): void => {
    setEarlier([...earlier, textOf(cells)]);
    keep(text);
  };
  const undo = (): void => {
    keep(earlier[earlier.length - 1]);
    setEarlier(earlier.slice(0, -1));
  };
  const [tool, setTool] = useState(WALL);
  /** What a drag of the mouse paints. */
  const stroke = useRef<string>(null);
  const [rows, columns] = [cells.length, cells[0].length];
  const paint = (row: number, column: number, sign: string): void => {
    if ([START, GOAL, sign].includes(cells[row][column])) return;
    const isEnd = sign === START || sign === GOAL;
    const painted = cells.map((line) => line.map((old) => (isEnd && old === sign ? FLOOR : old)));
    painted[row][column] = sign;
    write(textOf(painted));
  };
  const cell = (sign: string, row: number, column: number): VNode => {
    const wanted = tool === WALL && sign === WALL ? FLOOR : tool;
    const press = ({ pointerType, button }: PointerEvent): void => {
      stroke.current = pointerType === "mouse" && button === 0 ? wanted : null;
      if (stroke.current) paint(row, column, wanted);
    };
    return (
      <button
        type="button"
        data-sign={sign}
        aria-label={`(${row},${column}) ${say(`sign=${sign}`)}`}
        onPointerDown={press}
        onPointerEnter={({ buttons }) => buttons === 1 && stroke.current && paint(row, column, stroke.current)}
        onClick={({ detail }) => (detail === 0 || !stroke.current) && paint(row, column, wanted)}
      >
        {sign === START || sign === GOAL ? sign : ""}
      </button>
    );
  };
  return (
    <div class="painter">
      <div class="fields">
        <Segments
          value={tool}
          set={setTool}
          choices={[WALL, START, GOAL].map((name) => ({ name, label: say(`sign=${name}`) }))}
        />
        <Side name={say("rows")} length={rows} set={(rows) => write(textOf(resized(cells, rows, columns)))} />
        <Side name={say("columns")} length={columns} set={(columns) => write(textOf(resized(cells, rows, columns)))} />
      </div>
      <div class="maze" style={{ gridTemplateColumns: `repeat(${columns}, minmax(0, 32px))` }}>
        {cells.map((line, row) => line.map((sign, column) => cell(sign, row, column)))}
      </div>
      <div class="row">
        <p class="notice">{say("paint")}</p>
        <Button isIdle={earlier.length === 0} onClick={undo}>
          {say("undo")}
        </Button>
      </div>
    </div>
  );
}
