//! The monkey's problem as a production system, in the terms that the lab sheet asks for.

use super::{RULES, Rule, place};
use crate::puzzle::{Exposition, Lang, tr};

fn table<const N: usize>(
    caption: String,
    sentence: Option<String>,
    rows: impl IntoIterator<Item = [impl Into<String>; N]>,
) -> Exposition {
    Exposition::Table {
        caption,
        sentence,
        rows: rows.into_iter().map(|row| row.map(Into::into).to_vec()).collect(),
    }
}

pub fn peas(lang: Lang) -> Exposition {
    let rows = lang.pick(
        [
            ["PEAS", "In this problem"],
            ["Performance", "holding the banana, on the box"],
            ["Environment", "the places of the box and the banana"],
            ["Actuators", "move, push, climb, grasp"],
            ["Sensors", "SITE, HANG, ON, HOLDS"],
        ],
        [
            ["PEAS", "本题"],
            ["性能度量", "站在箱子上摘到香蕉"],
            ["环境", "箱子和香蕉的位置"],
            ["执行器", "走动、推箱子、爬箱子、摘香蕉"],
            ["传感器", "SITE、HANG、ON、HOLDS"],
        ],
    );
    table(tr!(lang, "The task environment as PEAS", "任务环境的 PEAS 描述"), None, rows)
}

pub fn operators(lang: Lang) -> Vec<Exposition> {
    let header = lang
        .pick(
            ["Operator", "Condition", "Delete list", "Add list"],
            ["算符", "条件", "删除表", "添加表"],
        )
        .map(String::from);
    let rows = RULES.map(|rule| {
        let [operator, needs, deletes, adds] = rule.with_variables();
        [
            operator,
            needs.replace(" ∧ ", " ∧\n"),
            deletes.replace(", ", "\n"),
            adds.replace(", ", "\n"),
        ]
    });
    let sentence = tr!(
        lang,
        "defines the operators: Goto walks from u to v, Pushbox pushes the box from v to w, Climbbox and Climbdown go up and down it, and Grasp takes the banana.",
        "定义了五个算符：Goto 从 u 走到 v，Pushbox 把箱子从 v 推到 w，Climbbox 爬上箱子，Climbdown 爬下箱子，Grasp 摘香蕉。"
    );
    vec![
        table(
            tr!(lang, "The operators", "算符的条件、删除表和添加表"),
            Some(sentence),
            [header].into_iter().chain(rows),
        ),
        Exposition::Text(tr!(
            lang,
            "The same operators as production rules, which by default are tried in this order:",
            "把这些算符写成产生式规则，推理时默认按编号顺序匹配："
        )),
        Exposition::Listing(RULES.map(Rule::written).join("\n")),
        Exposition::Text(tr!(
            lang,
            "Once the monkey holds the banana, no rule is applied. The condition of r4 \
             (Climbdown) still holds then, but the task is done, so the graph has no such move.",
            "猴子摘到香蕉后，推理即告结束，不再使用任何规则。此时 r4（Climbdown）的条件虽然成立，\
             状态空间图中也不会有这一步。"
        )),
    ]
}

pub fn predicates(places: i64, lang: Lang) -> Exposition {
    let places = (0..places).map(place).collect::<Vec<_>>().join(", ");
    let [site, hang] =
        ["x ∈ {Monkey, Box}", "z ∈ {Banana}"].map(|thing| format!("{thing}, y ∈ {{{places}}}"));
    let rows = [
        lang.pick(
            ["Predicate", "Meaning", "Domains of its variables"],
            ["谓词", "含义", "变量的个体域"],
        ),
        ["SITE(x,y)", lang.pick("x is at the place y", "x 位于 y 处"), &site],
        ["HANG(z,y)", lang.pick("z hangs over the place y", "z 挂在 y 处的上方"), &hang],
        ["ON(m)", lang.pick("m is on the box", "m 站在箱子上"), "m ∈ {Monkey}"],
        ["HOLDS(m)", lang.pick("m holds the banana", "m 拿到了香蕉"), "m ∈ {Monkey}"],
    ];
    let sentence = tr!(
        lang,
        "defines the predicates. A state is a conjunction of them, and the operators' variables u, v and w are places.",
        "定义了所用的谓词及其变量的个体域。一个状态就是这些谓词的合取式；算符中的变量 u、v、w 都表示位置。"
    );
    table(tr!(lang, "The predicates", "谓词及其个体域"), Some(sentence), rows)
}
