//! Each format, read back by a real reader. A reader that is not installed is skipped, unless
//! `STATEGRAPH_REQUIRE_READERS` is set.

mod common;

use calamine::Reader;
use common::{Folder, csv_rows, installed, project_file, svg_texts};

const AWKWARD: [&str; 6] = [
    "</script><img src=x>",
    "=1+1",
    "50% & $x_1$ #{}",
    "\"]; a-->b",
    "a \"b\" <&> \\",
    "\\N &amp; *x* ` y ` $$z$$",
];

/// The newest Mermaid, and the one that many editors still carry.
const MERMAIDS: [&str; 2] = ["mermaid", "mermaid-11"];

/// A puzzle whose title, move label and reason are all `text`.
fn awkward_puzzle(text: &str, formats: &str) -> Folder {
    let (folder, label) = (
        Folder::new(),
        text.replace('\\', "\\\\").replace('"', "\\\""),
    );
    let rules = format!(
        "puzzle \"{label}\" var x in 0..2 = 0 goal x = 1 rule go \"{label}\" then x := x + 1 unsafe \"{label}\" if x = 2"
    );
    folder.write("t.rules", rules);
    folder
        .run(&format!("export -p t.rules --format {formats} -o ./"))
        .ok();
    folder
}

fn browser_script(name: &str) -> Option<String> {
    let library = project_file("tests/browser/node_modules/playwright-core/cli.js");
    let is_ready = installed("chromium", &["--version"])
        && installed("node", &[library.to_str().unwrap(), "--version"]);
    is_ready.then(|| {
        project_file("tests/browser")
            .join(name)
            .to_str()
            .unwrap()
            .to_owned()
    })
}

fn occurrences<'a>(text: &str, among: impl IntoIterator<Item = &'a str>) -> usize {
    among
        .into_iter()
        .filter(|found| found.trim() == text)
        .count()
}

fn latex(folder: &Folder, engine: &str, packages: &str, figure: &str) -> String {
    folder.write("page.tex", format!("\\documentclass{{article}}\\usepackage[a4paper,margin=2cm]{{geometry}}\\usepackage{{{packages}}}\\begin{{document}}\\noindent\\input{{{figure}}}\\end{{document}}"));
    let log = folder.tool(
        engine,
        &["-interaction=nonstopmode", "-halt-on-error", "page.tex"],
    );
    assert!(
        !log.contains("Overfull") && !folder.read("page.log").contains("Missing character"),
        "{log}"
    );
    folder.tool("pdftotext", &["page.pdf", "-"])
}

#[test]
fn text_stays_text_in_every_format() {
    let [has_dot, has_poppler] =
        [("dot", "-V"), ("pdftotext", "-v")].map(|(program, flag)| installed(program, &[flag]));
    let (has_latex, mermaid) = (
        has_poppler && installed("xelatex", &["--version"]),
        browser_script("mermaid.js"),
    );
    for text in AWKWARD {
        let folder = awkward_puzzle(text, "svg,dot,pdf,tikz,mermaid,html,csv,xlsx,json,graphml");
        let in_svg = |svg: &str| occurrences(text, svg_texts(svg).iter().map(String::as_str));
        // The title and two moves.
        assert_eq!(in_svg(&folder.read("t.svg")), 3, "{text}");

        let html = folder.read("t.html");
        assert_eq!(
            (
                html.matches("</script>").count(),
                html.matches("<img").count()
            ),
            (2, 0)
        );
        assert_eq!(
            in_svg(&html[html.find("<svg").unwrap()..html.find("</svg>").unwrap() + 6]),
            3,
            "{text}"
        );

        let json: serde_json::Value = serde_json::from_str(&folder.read("t.json")).unwrap();
        assert_eq!(
            [
                &json["title"],
                &json["transitions"][0]["move"],
                &json["states"][2]["reason"]
            ],
            [text; 3]
        );

        let graphml = folder.read("t.graphml");
        let graphml = roxmltree::Document::parse(&graphml).unwrap();
        assert_eq!(
            occurrences(
                text,
                graphml
                    .descendants()
                    .filter(|node| node.is_text())
                    .filter_map(|node| node.text())
            ),
            4,
            "{text}"
        );

        let guard = if text.starts_with('=') { "'" } else { "" };
        assert_eq!(
            csv_rows(&folder.read("t-transitions.csv"))[1][4],
            format!("{guard}{text}")
        );
        let sheet = calamine::open_workbook_auto(folder.path("t.xlsx"))
            .unwrap()
            .worksheet_range("transitions")
            .unwrap();
        assert_eq!(sheet[(1, 4)], calamine::Data::String(text.to_owned()));

        if has_dot {
            assert_eq!(
                in_svg(
                    &folder
                        .tool("dot", &["-Tsvg", "t.dot"])
                        .replace("&#160;", " ")
                ),
                3,
                "{text}"
            );
        }
        let unspaced = |pdf: String| pdf.replace(' ', "").matches(&text.replace(' ', "")).count();
        if has_poppler {
            assert_eq!(
                unspaced(folder.tool("pdftotext", &["t.pdf", "-"])),
                3,
                "{text}"
            );
        }
        if has_latex {
            assert_eq!(
                unspaced(latex(&folder, "xelatex", "tikz", "t")),
                3,
                "{text}"
            );
        }
        for (script, library) in mermaid
            .iter()
            .flat_map(|script| MERMAIDS.map(|library| (script, library)))
        {
            let drawn = folder.tool("node", &[script, library, "t.mmd"]);
            assert_eq!(
                unspaced(drawn.replace('\u{2060}', "")),
                3,
                "{library}: {text}: {drawn}"
            );
        }
    }
}

#[test]
fn graphviz_reads_the_exact_graph() {
    if !installed("dot", &["-V"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .run("export --unsafe once --arrows each --no-legend -o exact.dot")
        .ok();
    let plain = folder.tool("dot", &["-Tplain", "exact.dot"]);
    assert_eq!(
        ["node ", "edge "].map(|kind| plain.lines().filter(|line| line.starts_with(kind)).count()),
        [28, 54]
    );
    for puzzle in ["mc", "wgc --lang zh", "monkey", "jugs --depth 2"] {
        let mut command = folder.command(&format!("export --engine dot -o - -p {puzzle}"));
        let drawn = common::finish(command.env("PATH", std::env::var_os("PATH").unwrap()), "").ok();
        assert!(
            drawn.contains("Generated by graphviz") && drawn.contains("legend"),
            "{puzzle}"
        );
    }
}

#[test]
fn a_pdf_has_real_text_in_subset_fonts() {
    if !installed("pdffonts", &["-v"]) || !installed("fc-list", &["-q", ":lang=zh-cn"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .run("export -p monkey --lang zh --pictures --view shortest -o figure.pdf")
        .ok();
    let text = folder.tool("pdftotext", &["figure.pdf", "-"]);
    assert!(
        text.contains("猴子摘香蕉问题") && text.contains("(b,b,b,1,1)"),
        "{text}"
    );
    let fonts = folder.tool("pdffonts", &["figure.pdf"]);
    assert!(
        fonts.lines().count() > 3
            && fonts
                .lines()
                .skip(2)
                .all(|font| font.contains("yes yes yes")),
        "{fonts}"
    );
    assert_eq!(
        folder
            .tool("pdfimages", &["-list", "figure.pdf"])
            .lines()
            .count(),
        2,
        "only the header"
    );
}

#[test]
fn latex_sets_tikz_in_both_languages() {
    if !installed("kpsewhich", &["ctex.sty", "tikz.sty"]) || !installed("pdftotext", &["-v"]) {
        return;
    }
    let folder = Folder::new();
    folder.run("export -p monkey -o english.tex").ok();
    folder
        .run("export -p wgc --lang zh --pictures -o chinese.tex")
        .ok();
    assert!(
        folder.read("chinese.tex").contains("ctex") && !folder.read("english.tex").contains("ctex")
    );
    assert!(latex(&folder, "pdflatex", "tikz", "english").contains("(a,b,c,0,0)"));
    assert!(latex(&folder, "xelatex", "tikz,ctex", "chinese").contains("不安全状态"));
}

#[test]
fn python_reads_the_graph_and_the_workbook() {
    if !installed("python3", &["-c", "import networkx, openpyxl"]) {
        return;
    }
    let folder = Folder::new();
    folder.run("export --format graphml,json,xlsx -o ./").ok();
    let script = project_file("tests/read_back.py");
    assert_eq!(
        folder
            .tool("python3", &[script.to_str().unwrap(), "mc-n3-c2"])
            .trim(),
        "28 nodes, 54 edges, 11 moves"
    );
}

#[test]
fn libreoffice_changes_no_cell() {
    if !installed("soffice", &["--version"]) {
        return;
    }
    let folder = Folder::new();
    folder.run("export --table states -o book.xlsx").ok();
    folder
        .run("export -p jugs --table solution -o steps.csv")
        .ok();
    let profile = format!(
        "-env:UserInstallation=file://{}",
        folder.path("profile").display()
    );
    let convert = |format, file| {
        let arguments = [
            &profile,
            "--headless",
            "--convert-to",
            format,
            "--outdir",
            "read",
            file,
        ];
        folder.tool("soffice", &arguments)
    };
    convert("csv", "book.xlsx");
    convert("csv", "steps.csv");
    let book = csv_rows(&folder.read("read/book.csv"));
    assert!(book.len() == 29 && book.iter().any(|row| row[1] == "010"));

    assert_eq!(
        csv_rows(&folder.read("read/steps.csv"))[1..],
        csv_rows(&folder.read("steps.csv"))[1..]
    );
    if installed("pdftotext", &["-v"]) {
        convert("pdf", "book.xlsx");
        let printed = folder.tool("pdftotext", &["read/book.pdf", "-"]);
        let stored = book.iter().flatten().filter(|cell| *cell == "FALSE");
        assert_eq!(printed.matches("FALSE").count(), stored.count());
    }
}

#[test]
fn mermaid_draws_every_state() {
    let Some(script) = browser_script("mermaid.js") else {
        return;
    };
    let folder = Folder::new();
    folder.run("export --unsafe once --lang zh -o mc.mmd").ok();
    for library in MERMAIDS {
        let drawn = folder.tool("node", &[&script, library, "mc.mmd"]);
        assert_eq!(
            drawn
                .lines()
                .filter(|line| line.len() == 3 && line.parse::<u32>().is_ok())
                .count(),
            28
        );
        assert!(drawn.contains("最优解") && drawn.contains("1传1野"));
    }
}

#[test]
fn the_explorer_works_in_chromium() {
    let Some(script) = browser_script("explorer.js") else {
        return;
    };
    let folder = Folder::new();
    folder
        .run_with("export -o mc.html --title", &[AWKWARD[0]])
        .ok();
    folder.run("export -p wgc --lang zh -o wgc.html").ok();
    folder
        .run("export -n 50 -c 4 --max-nodes 2100 -o large.html")
        .ok();
    folder.run("export -p bridge -c 1 -o unsolvable.html").ok();
    folder.tool("node", &[&script, AWKWARD[0]]);
}

#[test]
fn pandoc_reads_a_report() {
    if !installed("pandoc", &["--version"]) {
        return;
    }
    for text in AWKWARD {
        let folder = awkward_puzzle(text, "svg");
        folder.run("report -p t.rules -o ./").ok();
        let plain = folder.tool("pandoc", &["report.md", "--to", "plain", "--wrap", "none"]);
        assert_eq!(plain.lines().next(), Some(text));
        folder.tool(
            "pandoc",
            &["report.md", "--fail-if-warnings", "-o", "report.docx"],
        );
    }
}
