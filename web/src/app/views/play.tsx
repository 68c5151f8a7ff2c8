import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { nameIn } from "../../explorer/data";
import { Button } from "../controls";
import { boatIn } from "../handling";
import { useRemembered } from "../hooks";
import { Working } from "../notices";
import { say } from "../page";
import type { Game, Hint, Position } from "../protocol";
import { useAsked, usePuzzle } from "../puzzle";
import { View } from "../view";
import { Moves, useGround, Walk } from "../walk";

function howToMove({ scene, isBoard, moves }: Position, isOnGraph: boolean): string {
  if (isOnGraph) return say("Tap the next state.", "请点下一个状态。");
  if (!scene || moves.every(({ shifts }) => shifts.length === 0))
    return say("Choose a move from the list.", "请在列表中选择一步。");
  if (boatIn(scene)) return say("Tap who gets in, and then the boat.", "先点要上船的，再点船。");
  return isBoard
    ? say("Tap or slide a piece, or use the arrow keys.", "点一下或滑动棋子，也可以用方向键。")
    : say("Tap what is to move, and then where it goes.", "先点要移动的东西，再点它要去的位置。");
}

export function PlayView(): VNode {
  const [moves, setMoves] = useRemembered<number[]>(`game ${usePuzzle().identity}`, []);
  const [wantsHint, setWantsHint] = useState(false);
  const asked = useAsked<Game>("solve", { for: "play", moves });
  // A hint may take long, and is cancelled without the game.
  const { current: hint, cancel: isHinting } = useAsked<Hint>("solve", wantsHint && { for: "hint", moves });
  const [picture, choice] = useGround();
  const abandoned = useRef<number[]>([]);
  const before = moves.length > 0 ? moves.slice(0, -1) : abandoned.current;
  const go = (to: number[], givenUp: number[] = []): void => {
    abandoned.current = givenUp;
    setWantsHint(false);
    setMoves(to);
  };
  // The moves on the screen are those of the last answer.
  const make = (index: number): void => void (index >= 0 && asked.current && go([...moves, index]));

  const hadFocus = useRef(false);
  useLayoutEffect(() => {
    if (hadFocus.current && document.activeElement === document.body)
      document.querySelector<HTMLElement>("aside .moves button, .take-back")?.focus({ preventScroll: true });
    hadFocus.current = false;
  }, [asked.good]);

  const under = ({ now }: Game): VNode => (
    <div class="steering">
      <Button class="take-back" isIdle={moves.length + before.length === 0} onClick={() => go(before)}>
        {say("Take back", "悔一步")}
      </Button>
      <Button isIdle={now.moves.length === 0} onClick={() => setWantsHint(true)}>
        {say("Hint", "提示")}
      </Button>
      <Button isIdle={moves.length === 0} onClick={() => go([], moves)}>
        {say("Start again", "重新开始")}
      </Button>
      {isHinting ? (
        <Working cancel={() => setWantsHint(false)} />
      ) : (
        <p aria-live="polite">
          {hint?.words ??
            (now.tone === "plain" && `${moves.length > 0 ? now.message : ""} ${howToMove(now, Boolean(picture))}`)}
        </p>
      )}
    </div>
  );
  const choose = (index: number): void => {
    hadFocus.current = true;
    make(index);
  };
  const beside = ({ now, made }: Game): VNode => (
    <section>
      <h3>{say("Now: #", "当前状态：#", (picture && nameIn(picture, now.state)) ?? now.label)}</h3>
      <Moves position={now} picture={picture} make={choose} hinted={hint?.index} />
      <ol class="made">
        {made.map(({ words }) => (
          <li>{words}</li>
        ))}
      </ol>
    </section>
  );
  return (
    <View
      asked={asked}
      tools={choice}
      show={(game) => <Walk {...{ game, picture, make }} hinted={hint?.index} />}
      under={under}
      beside={beside}
    />
  );
}
