import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button, Input, Select } from "./controls";
import type { Field } from "./fields";
import { type Fault, Labelled } from "./form";
import { usePage, usePuzzle } from "./state";

/** Two taps swap two tiles. */
function Tiles({ tiles, columns, set }: { tiles: string[]; columns: number; set: (state: string) => void }): VNode {
  const { say } = usePage();
  const [picked, setPicked] = useState<number>();
  const tap = (cell: number): void => {
    setPicked(picked === undefined ? cell : undefined);
    if (picked === undefined || picked === cell) return;
    const swapped = tiles.map((tile, at) => (at === cell ? tiles[picked] : at === picked ? tiles[cell] : tile));
    set(swapped.join(swapped.every((tile) => tile.length === 1) ? "" : ","));
  };
  return (
    <div class="tiles" style={{ gridTemplateColumns: `repeat(${columns}, 1fr)` }}>
      {tiles.map((tile, cell) => (
        <button
          type="button"
          class={tile === "0" ? "blank" : ""}
          aria-label={tile === "0" ? say("blank") : tile}
          aria-pressed={cell === picked}
          onClick={() => tap(cell)}
        >
          {tile === "0" ? "" : tile}
        </button>
      ))}
    </div>
  );
}

/** The start, or the goals. In the address each goal has a line. */
function End({ field, fault }: { field: Field; fault: Fault }): VNode {
  const { say, settings, change } = usePage();
  const { about } = usePuzzle();
  const { key, label } = field;
  const isStart = key === "start";
  const own = isStart ? [about?.start ?? ""] : about?.goals.length ? about.goals : [""];
  const states = settings[key]?.split("\n") ?? own;
  const setAll = (all: string[]): void => change({ [key]: all.join("\n") });
  const last = useRef<HTMLDivElement>(null);
  const add = (): void => {
    setAll([...states, ""]);
    requestAnimationFrame(() => last.current?.querySelector<HTMLElement>("input, select")?.focus());
  };
  const nodes = about?.nodes.map((name) => ({ name, label: name })) ?? [];
  const tiles = about?.board?.[isStart ? "start" : "goal"];
  const row = (value: string, at: number): VNode => {
    const common = {
      id: at === 0 ? `field-${key}` : undefined,
      "aria-label": at === 0 ? undefined : `${label} ${at + 1}`,
      "aria-invalid": fault?.field.key === key,
      value,
      set: (state: string) => setAll(states.map((old, index) => (index === at ? state : old))),
    };
    const restore = (): void => void (settings[key] === "" && change({ [key]: undefined }));
    return (
      <div class="joined" ref={at === states.length - 1 ? last : undefined}>
        {nodes.length > 0 ? (
          <Select {...common} choices={nodes} />
        ) : (
          <Input {...common} placeholder={at === 0 ? say(isStart ? "ownStart" : "ownGoal") : ""} onBlur={restore} />
        )}
        {states.length > 1 ? (
          <Button label={say("remove", value)} onClick={() => setAll(states.filter((_, index) => index !== at))}>
            ×
          </Button>
        ) : (
          key in settings && (
            <Button label={say(isStart ? "ownStart" : "ownGoal")} onClick={() => change({ [key]: undefined })}>
              ↺
            </Button>
          )
        )}
      </div>
    );
  };
  return (
    <Labelled field={{ ...field, kind: "text" }} fault={fault}>
      {tiles && about?.board && <Tiles tiles={tiles} columns={about.board.columns} set={(state) => setAll([state])} />}
      {states.map(row)}
      {!isStart && states.at(-1) !== "" && (
        <Button class="link" onClick={add}>
          {say("addGoal")}
        </Button>
      )}
    </Labelled>
  );
}

export function Ends({ fields, fault }: { fields: Field[]; fault: Fault }): VNode {
  const { say } = usePage();
  const { about, flags, uploads } = usePuzzle();
  const isTyped = about?.nodes.length === 0 && !about.board;
  const replaced = uploads.graph
    ? (flags?.start || flags?.goal) && "endsReplaced"
    : isTyped && flags?.goal && "goalReplaced";
  const advice = about?.board ? say("swapTiles") : about?.nodes.length === 0 && say("typeState", about.examples.state);
  return (
    <div class="fields ends">
      {fields.map((field) => (
        <End key={field.key} field={field} fault={fault} />
      ))}
      {replaced && <p class="notice warning">{say(replaced)}</p>}
      {advice && <p class="notice">{advice}</p>}
    </div>
  );
}
