import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, Cross, Input, replaced, Select } from "./controls";
import { asChoices, type Field, ofRole } from "./fields";
import { Labelled } from "./form";
import { change, page, say } from "./page";
import { usePuzzle } from "./puzzle";

/** Two taps swap two tiles. */
function Tiles({ tiles, columns, set }: { tiles: string[]; columns: number; set: (state: string) => void }): VNode {
  const [picked, setPicked] = useState<number>();
  const tap = (cell: number): void => {
    setPicked(picked === undefined ? cell : undefined);
    if (picked === undefined || picked === cell) return;
    const swapped = replaced(replaced(tiles, cell, tiles[picked]), picked, tiles[cell]);
    set(swapped.join(swapped.every((tile) => tile.length === 1) ? "" : ","));
  };
  return (
    <div class="tiles" style={{ gridTemplateColumns: `repeat(${columns}, 1fr)` }}>
      {tiles.map((tile, cell) => (
        <Button
          aria-label={tile === "0" ? say("blank", "空格") : tile}
          aria-pressed={cell === picked}
          onClick={() => tap(cell)}
        >
          {tile !== "0" && tile}
        </Button>
      ))}
    </div>
  );
}

/** The start, or the goals. In the address each goal has a line. */
function End({ field }: { field: Field }): VNode {
  const { about } = usePuzzle();
  const { key, label, error } = field;
  const isStart = key === "start";
  const given: string | undefined = page.settings[key];
  const states = (given ?? (isStart ? about?.start : about?.goals.join("\n")) ?? "").split("\n");
  const set = (text?: string): void => change({ [key]: text });
  const setOne = (at: number, state?: string): void => set(replaced(states, at, state).join("\n"));
  const idOf = (at: number): string => `field-${key}${at || ""}`;
  const add = (): void => {
    set(`${states.join("\n")}\n`);
    requestAnimationFrame(() => document.getElementById(idOf(states.length))?.focus());
  };
  const own = isStart ? say("the puzzle's own start", "问题本身的初始状态") : say("by the rules", "按规则所述");
  const tiles = about?.board?.[isStart ? "start" : "goal"];
  const row = (value: string, at: number): VNode => {
    const common = {
      id: idOf(at),
      "aria-label": at === 0 ? undefined : `${label} ${at + 1}`,
      "aria-invalid": Boolean(error),
      value,
      set: (state: string) => setOne(at, state),
    };
    return (
      <div class="joined">
        {about?.nodes.length ? (
          <Select {...common} choices={asChoices(about.nodes)} />
        ) : (
          <Input {...common} placeholder={at === 0 ? own : ""} onBlur={() => given === "" && set()} />
        )}
        {states.length > 1 ? (
          <Cross name={value} onClick={() => setOne(at)} />
        ) : (
          given !== undefined && (
            <Button label={own} onClick={set}>
              ↺
            </Button>
          )
        )}
      </div>
    );
  };
  return (
    <Labelled field={field}>
      {tiles && about.board && <Tiles tiles={tiles} columns={about.board.columns} set={set} />}
      {states.map(row)}
      {!isStart && states.at(-1) !== "" && (
        <Button class="link" onClick={add}>
          {say("+ another goal", "+ 再加一个目标")}
        </Button>
      )}
    </Labelled>
  );
}

export function Ends(): VNode {
  const { about, fields, flags, uploads } = usePuzzle();
  const isTyped = about?.nodes.length === 0 && !about.board;
  const warning = uploads.graph
    ? (flags?.start || flags?.goal) &&
      say("What is chosen here replaces the draft's own start or goal.", "这里的选择取代了草稿中写的起点或终点。")
    : isTyped &&
      flags?.goal &&
      say(
        "This replaces the puzzle's own goal, and any number that sets it.",
        "它取代了问题本身的目标，设定目标的参数不再起作用。",
      );
  return (
    <div class="fields ends">
      {ofRole(fields, "end").map((field) => (
        <End field={field} />
      ))}
      <p class="notice warning">{warning}</p>
      <p class="notice">
        {about?.board &&
          say(
            "Tap two tiles to swap them. One swap of two numbers makes a solvable board unsolvable, and a second mends it.",
            "先后点两个方块，可以交换它们。交换一次两个数字，有解的局面会变成无解，再交换一次又有解。",
          )}
        {isTyped &&
          say(
            "Tap a state in the figure, or type one such as #. In a goal, * leaves a part open.",
            "可以在图上点选状态，也可以输入，如 #。目标中的 * 表示该分量不限。",
            about.examples.state,
          )}
      </p>
    </div>
  );
}
