import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Select } from "./controls";
import { isWhole } from "./fields";
import { useRemembered } from "./hooks";
import { change, page, say } from "./page";
import { prefersStillness } from "./scene";

/** In the address, for the last step of anything. */
export const END = "all";
const PAST_ANY_END = 2 ** 40;
const STEP_MILLISECONDS = 1100;
const SPEEDS = ["0.5", "1", "2", "4", "16"].map((name) => ({ name, label: `${name}×` }));

/** The step that the address names, among so many. */
export function stepShown(count = PAST_ANY_END): number {
  const { step } = page.settings;
  return step === END ? count : isWhole(step) ? Math.min(Math.max(Number(step), 0), count) : 0;
}

/** Goes through so many steps by itself, unless the address names one. It waits while the step is not yet shown. */
export function Player({ count, isReady }: { count: number; isReady: boolean }): VNode {
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useRemembered("speed", "1");
  const step = stepShown(count);
  const show = (to: number): void => change({ step: to >= count ? END : String(to) });
  const go = (to: number): void => {
    setPlaying(false);
    show(to);
  };
  const isUnbegun = page.settings.step === undefined;
  useEffect(() => void (isUnbegun && setPlaying(!prefersStillness())), [isUnbegun]);
  const isRunning = isPlaying && step < count;
  useEffect(() => {
    if (!isRunning || !isReady) return;
    const timer = setTimeout(() => show(step + 1), STEP_MILLISECONDS / Number(speed));
    return () => clearTimeout(timer);
  }, [isRunning, isReady, step, speed, count]);
  const toggle = (): void => {
    setPlaying(!isRunning);
    show(step < count ? step : 0);
  };
  return (
    <div class="steering">
      <Button class="primary" onClick={toggle}>
        {isRunning ? say("Pause", "暂停") : say("Run", "播放")}
      </Button>
      <div class="segments">
        <Button label={say("Back", "上一步")} isIdle={step === 0} onClick={() => go(step - 1)}>
          ‹
        </Button>
        <Button label={say("Next", "下一步")} isIdle={step === count} onClick={() => go(step + 1)}>
          ›
        </Button>
        <Button label={say("To the end", "到最后")} isIdle={step === count} onClick={() => go(count)}>
          »
        </Button>
      </div>
      <input
        type="range"
        min={0}
        max={count}
        value={step}
        aria-label={say("Step", "步数")}
        onInput={(event) => go(Number(event.currentTarget.value))}
      />
      <span class="quiet">
        {step} / {count}
      </span>
      <Select aria-label={say("Speed", "速度")} value={speed} set={setSpeed} choices={SPEEDS} />
    </div>
  );
}
