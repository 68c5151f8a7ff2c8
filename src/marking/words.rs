//! Words that mean the same whatever the puzzle. Each list is separated by spaces.

/// A word that stands for several, and those others.
pub const SYNONYMS: &[(&str, &str)] = &[
    (
        "across",
        "cross crosses crossed over forward 过河 渡河 过去 过桥 过 去 对岸 彼岸",
    ),
    (
        "back",
        "return returns returned 返回 回来 回去 回到 回程 回",
    ),
    ("alone", "himself herself 独自 单独 自己 空手"),
    ("nobody", "∅ ø none nothing 空"),
    ("left", "左岸 左边"),
    ("right", "右岸 右边"),
    ("boat", "ship 船 小船"),
    ("1", "one 一"),
    ("2", "two 二 两 俩"),
    ("3", "three 三"),
    ("4", "four 四"),
    ("5", "five 五"),
    ("6", "six 六"),
];

/// The two values of a field, as people write them. The first is taken for that of the start.
pub const BANKS: [&str; 2] = [
    "left l west w north n near here 左 西 北 此岸 起始岸 西岸 北岸",
    "right r east e south s far there across 右 东 南 东岸 南岸",
];
pub const TRUTHS: [&str; 2] = ["false f no 否 假", "true t yes 是 真"];

/// They say nothing about which move is made.
pub const FILLERS: &str = "a an the and with then next finally first again now to from into onto on of in by it its he go goes went come comes take takes took bring brings carry carries send sends move moves row rows bank side river boat \
    然后 接着 最后 首先 再 先 又 和 与 及 跟 带 着 把 将 从 向 往 到 至 个 名 位 只 移动 移 运 送 载 乘 坐 划 岸 了 的 一起 一同";
/// They stand between a number and a name.
pub const COUNTERS: &str = "个 名 位 只";
/// They join two states as an arrow does.
pub const LINKS: &str = "to then 到 至 然后";
pub const CLOSERS: &str =
    "done end goal finish finished success successed solved ok 完成 成功 结束 目标";

pub const STEPS: &str = "step move state stage no 步骤 状态";
/// They follow a number that is no state.
pub const UNITS: &str = "steps moves trips crossings nodes states paths solutions ms us seconds minutes min 步 次 趟 秒 毫秒 分钟 条 种 个节点 个结点 个状态";
/// They come before one.
pub const MEASURES: &str = "cost length total time expanded generated visited explored depth steps moves nodes states 共 代价 耗时 用时 长度 步数";

pub const NAMES_THE_START: &str = "start initial from 初始 起始 起点 从";
pub const NAMES_THE_GOAL: &str =
    "goal target final end to reach reached reaches 目标 终止 终点 到 到达";

/// Separated by commas.
pub const DENIALS: &str = "no solution,no solutions,unsolvable,not solvable,cannot be solved,can't be solved,no path,impossible,无解,没有解,不存在解,无可行解,没有可行解,不可解,无法完成,无法过河";
/// These deny it only where they stand alone.
pub const FAILURES: &str = "failed fail failure 失败";
pub const NEGATIONS: &str = "not isn't 不是 并非";
/// The lab sheet's question, which is no answer to it.
pub const PROMPT: &str = "successed or failed";

pub fn has(list: &str, word: &str) -> bool {
    list.contains(word) && list.split(' ').any(|listed| listed == word)
}
