/** In English and Chinese. */
export type Words = [string, string];

/** The four jobs, each with its views. The address names the view, as `tab`. */
export const PLACES: Record<string, { name: Words; views: Record<string, Words> }> = {
  explore: {
    name: ["Explore", "探索"],
    views: {
      figure: ["Figure", "状态图"],
      play: ["Play", "试玩"],
      solve: ["Solution", "求解"],
      tables: ["Tables", "数据表"],
    },
  },
  search: {
    name: ["Search", "搜索"],
    views: { search: ["Trace", "过程"], practice: ["Practice", "练习"], compare: ["Compare", "比较"] },
  },
  report: { name: ["Report", "报告"], views: { report: ["Report", "实验报告"] } },
  teach: {
    name: ["Teach", "教学"],
    views: { homework: ["Homework", "布置作业"], check: ["Marking", "批改"], sweep: ["Sweeps", "参数扫描"] },
  },
};

export const placeOf = (view: string): string | undefined =>
  Object.keys(PLACES).find((place) => Object.hasOwn(PLACES[place].views, view));
