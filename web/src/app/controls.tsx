import type { AriaAttributes, ComponentChildren, VNode } from "preact";
import { OWN, SHARED, stemOf } from "./draft";
import { isWhole } from "./fields";
import { draftOf, page, say } from "./page";
import type { Choice } from "./protocol";

interface Common extends AriaAttributes {
  id?: string;
  class?: string;
  lang?: string;
}

interface ButtonProps extends Common {
  onClick: () => void;
  children: ComponentChildren;
  /** For a button that shows only a sign. */
  label?: string;
  /** A disabled button would drop the keyboard's focus, so it only looks disabled. */
  isIdle?: boolean;
}

export function Button({ onClick, label, isIdle, ...rest }: ButtonProps): VNode {
  return (
    <button
      aria-label={label}
      {...rest}
      type="button"
      title={label}
      aria-disabled={isIdle}
      onClick={() => isIdle || onClick()}
    />
  );
}

/** Removes what is named, or else closes. */
export function Cross({ name, onClick }: { name?: string; onClick: () => void }): VNode {
  return (
    <Button label={name === undefined ? say("Close", "关闭") : say("Remove #", "移除 #", name)} onClick={onClick}>
      ×
    </Button>
  );
}

/** Buttons behind a button. Nothing happens until one is pressed. */
export function Menu({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <details class="menu">
      <summary>{label}</summary>
      <div>{children}</div>
    </details>
  );
}

function closeMenus(event: Event): void {
  const target = event.target as Element;
  for (const menu of document.querySelectorAll(".menu[open]")) {
    const isInside = menu.contains(target);
    const isDone = event instanceof KeyboardEvent ? event.key === "Escape" : !isInside || target.closest("button");
    if (!isDone) continue;
    if (isInside) menu.querySelector("summary")?.focus();
    menu.removeAttribute("open");
  }
}
addEventListener("click", closeMenus);
addEventListener("keydown", closeMenus);

interface Valued extends Common {
  value: string;
  set: (value: string) => void;
}

export function Select({ set, choices, ...rest }: Valued & { choices: Choice[] }): VNode {
  return (
    <select {...rest} onChange={(event) => set(event.currentTarget.value)}>
      {choices.map(({ name, label }) => (
        <option key={name} value={name}>
          {label}
        </option>
      ))}
      {/* An address may hold a value that is none of them. */}
      {choices.every(({ name }) => name !== rest.value) && <option value={rest.value}>{rest.value}</option>}
    </select>
  );
}

export function PuzzleSelect(props: Valued): VNode {
  const own = draftOf(OWN);
  const choices = [...page.catalog.puzzles];
  if (own) choices.push({ name: OWN, label: say("My draft: #", "我的草稿：#", stemOf(own.name)) });
  if (draftOf(SHARED) || props.value === SHARED)
    choices.push({ name: SHARED, label: say("The puzzle handed to me", "别人分享的问题") });
  return <Select {...props} aria-label={say("Puzzle", "问题")} choices={choices} />;
}

/** A few choices, all in sight. */
export function Segments({ value, set, labels, id }: Valued & { labels: Record<string, string> }): VNode {
  return (
    <div class="segments" id={id}>
      {Object.entries(labels).map(([name, label]) => (
        <Button aria-pressed={name === value} onClick={() => set(name)}>
          {label}
        </Button>
      ))}
    </div>
  );
}

interface Typed extends Valued {
  placeholder?: string;
  inputMode?: "numeric";
  onBlur?: () => void;
  onKeyDown?: (event: KeyboardEvent) => void;
}

export function Input({ set, ...rest }: Typed): VNode {
  return (
    <input
      {...rest}
      type="text"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={(event) => set(event.currentTarget.value)}
    />
  );
}

export function Counter({ name, least = 0, ...input }: Typed & { name: string; least?: number }): VNode {
  const number = isWhole(input.value) ? Number(input.value) : undefined;
  const go = (by: number) => () => input.set(String(number === undefined ? Math.max(least, 1) : number + by));
  return (
    <div class="counter">
      <Button label={say("Decrease: #", "减小：#", name)} isIdle={number === least} onClick={go(-1)}>
        −
      </Button>
      <Input {...input} inputMode="numeric" />
      <Button label={say("Increase: #", "增大：#", name)} onClick={go(1)}>
        +
      </Button>
    </div>
  );
}

/** The list with another item in this place, or with none. */
export const replaced = <Item,>(list: Item[], at: number, item?: Item): Item[] =>
  list.flatMap((old, index) => (index !== at ? [old] : item === undefined ? [] : [item]));
