import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Worded } from "./notices";
import { say } from "./page";
import type { Section, Rows as Table, Tone } from "./protocol";
import { Still } from "./stage";

/** A longer cell may wrap, and a longer count is set smaller. */
const LONG_CELL = 28;
const LONG_COUNT = 12;
const SIGNS: Record<Tone, string> = { plain: "", good: "✓ ", bad: "✗ ", doubt: "? " };

export function Verdict({ tone, name, reason = "" }: { tone: Tone; name: string; reason?: string }): VNode {
  return (
    <p class={`verdict ${tone}`} role="status">
      <b>
        {SIGNS[tone]}
        {name}
      </b>{" "}
      <Worded text={reason} />
    </p>
  );
}

export function Rows({ caption, columns, rows, isCut }: Table): VNode {
  return (
    <div class="table">
      <table>
        {caption && <caption>{caption}</caption>}
        <thead>
          <tr>
            {columns.map((column) => (
              <th scope="col">{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ cells, tone }) => (
            <tr class={tone}>
              {cells.map((cell) => (
                <td class={cell.length > LONG_CELL ? "long" : undefined}>
                  <Worded text={cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {isCut && (
        <p class="notice">
          {say("Only the beginning is shown. A download has all of it.", "这里只显示开头，下载的文件是完整的。")}
        </p>
      )}
    </div>
  );
}

function showPart(part: Section): VNode {
  switch (part.kind) {
    case "figure":
      return <Still picture={part} />;
    case "table":
      return <Rows {...part} />;
    case "verdict":
      return <Verdict {...part} />;
    case "heading":
      return part.level < 2 ? <h2 class={`level${part.level}`}>{part.text}</h2> : <h3>{part.text}</h3>;
    case "listing":
      return <pre>{part.text}</pre>;
    case "text":
      return (
        <p>
          <Worded text={part.text} />
        </p>
      );
    case "counts":
      return (
        <ul class="counts">
          {part.counts.map(({ name, value, meaning, tone }) => (
            <li class={tone}>
              <b class={value.length > LONG_COUNT ? "long" : undefined}>{value}</b>
              <span>{name}</span>
              <small>{meaning}</small>
            </li>
          ))}
        </ul>
      );
  }
}

function Parts({ parts }: { parts: Section[] }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="scrolled" tabIndex={0}>
      {useMemo(() => parts.map(showPart), [parts])}
    </div>
  );
}

/** A result that is read from top to bottom. */
export const showParts = (parts: Section[]): VNode => <Parts parts={parts} />;

export const showNotes = (notes: string[]): VNode[] => notes.map((note) => <p class="notice">{note}</p>);

export function Terms({ terms }: { terms: [string, ComponentChildren][] }): VNode {
  return <dl>{terms.flatMap(([name, meaning]) => [<dt>{name}</dt>, <dd>{meaning}</dd>])}</dl>;
}
