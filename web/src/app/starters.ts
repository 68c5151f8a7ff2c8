// What "New" begins with, and the help beside the editor.

import { type Draft, stemOf } from "./draft";
import { labelIn } from "./fields";
import { newRules, page, say } from "./page";

const GRAPH = `S -> A: 1
S -> B: 4
A -> B: 2
A -> C: 5
B -> C: 2
C -> G: 3
h(S) = 7, h(A) = 6, h(B) = 4, h(C) = 2, h(G) = 0
start = S
goal = G
`;

/** As `textOf` writes a sketch. */
const DRAWING = `digraph {
  "S" [pos="150,280", start=true]
  "G" [pos="650,280", goal=true]
}
`;

const MAZE = `S..#....
.#.#.##.
.#...#..
.####.#.
........
.##.##.G
`;

/** A draft, and what the menu calls it. */
export type Starter = [string, Draft];

export function starters(): Starter[] {
  const graph = say("My graph", "我的图");
  return [
    [say("A graph, drawn", "手画一张图"), { name: `${graph}.dot`, text: DRAWING }],
    [say("A graph, typed", "输入一张图"), { name: `${graph}.txt`, text: GRAPH }],
    [say("A maze", "迷宫"), { name: `${say("My maze", "我的迷宫")}.txt`, text: MAZE }],
    [say("Rules for a puzzle", "规则文件"), newRules()],
  ];
}

/** The first is what new rules begin with. */
export const examples = (): Starter[] =>
  page.catalog.examples.slice(1).map((example) => [labelIn(page.catalog.puzzles, stemOf(example.name)), example]);

/** For each kind: a piece of syntax, and what it means in English and Chinese. */
export const SYNTAX: Record<string, [string, string, string][]> = {
  graph: [
    ["S -> A: 1", "an edge from S to A that costs 1", "从 S 到 A 的边，代价为 1"],
    ["A -- B: 2", "an edge that goes both ways", "双向的边"],
    ["h(A) = 6", "the estimate for A", "A 的估计值"],
    ["start = S", "the start; `goal = G` names a goal", "起点；`goal = G` 指定终点"],
    [
      "…",
      "or paste a table, a matrix, a Python dict, DOT or Mermaid",
      "也可以粘贴表格、邻接矩阵、Python 字典、DOT 或 Mermaid",
    ],
  ],
  maze: [
    ["# .", "a wall, and floor; or 1 and 0", "墙和通路；也可以用 1 和 0"],
    ["S G", "the start and the goal", "起点和终点"],
  ],
  pddl: [
    ["(define (domain …) …)", "the predicates and the actions", "谓词和动作"],
    ["(define (problem …) …)", "the objects, `:init` and `:goal`", "对象、`:init` 和 `:goal`"],
    ["…", "open or paste both, in either order", "两者都要打开或粘贴，先后不限"],
  ],
  rules: [
    ['puzzle "Jugs" about "…"', "the title, and the rules in words", "标题和规则的文字说明"],
    ["param n = 3", "a number that the reader can change", "读者可以修改的数"],
    ["set Bank = left, right", "a set of names", "一组名称"],
    ["var a in 0..4 = 0", "a part of the state, and its first value", "状态的一个分量及其初始值"],
    ["rule fill if a < 4 then a := 4", "a move: when it can be made, and what it does", "一个算符：条件和动作"],
    ["if a > 0 and b = 0", "several conditions; also `or` and `not`", "多个条件；还有 `or` 和 `not`"],
    ["then a := 0 b := a cost 2", "several changes at once, and a cost", "同时改变多个分量，以及代价"],
    ["goal a = 2", "what makes a state a goal", "目标状态的条件"],
    ['unsafe "too full" if a > 3', "what makes a state unsafe, and why", "不安全状态的条件和原因"],
  ],
};
