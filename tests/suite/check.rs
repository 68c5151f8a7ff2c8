//! `check`, on typed paths and on class lists.

use crate::common::{Folder, Run, csv_rows, finish, run};
use calamine::{Data, Reader};
use serde_json::Value;

const CLASS: &str = include_str!("../data/class.csv");
const VERDICTS: [&str; 4] = ["optimal", "illegal", "incomplete", "unreadable"];

pub fn judge(puzzle: &str, path: &str) -> Value {
    Folder::new().run_with(&format!("check --json -p {puzzle} --"), &[path]).json()["answers"][0]
        .clone()
}

pub fn check_file(name: &str, content: impl AsRef<[u8]>, options: &str) -> Run {
    let folder = Folder::new();
    folder.write(name, content);
    folder.run(&format!("check --json --file {name} {options}"))
}

pub fn verdicts(run: &Run) -> Vec<String> {
    run.json()["answers"]
        .as_array()
        .unwrap()
        .iter()
        .map(|answer| answer["verdict"].as_str().unwrap().to_owned())
        .collect()
}

fn delimited(delimiter: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    csv_rows(CLASS).iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

#[test]
fn the_forms_that_students_hand_in_get_their_verdicts() {
    for line in include_str!("../data/cases.tsv").lines().skip(1) {
        let [n, c, verdict, step, path] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let answer = judge(&format!("mc -n {n} -c {c}"), path);
        assert_eq!(
            (answer["verdict"].as_str(), answer["step"].as_u64()),
            (Some(verdict), step.parse().ok()),
            "{path}"
        );
    }
}

#[test]
fn other_spellings_of_one_answer_are_optimal() {
    for (path, reading) in [
        ("221, 200, 211, 010, 021, 000", None),
        ("2 2 1 2 0 0 2 1 1 0 1 0 0 2 1 0 0 0", None),
        ("2,2,1 2,0,0 2,1,1 0,1,0 0,2,1 0,0,0", None),
        ("221 => 200 — 211 ⟶ 010 ➔ 021 －》 000。", None),
        ("['221', '200', '211', '010', '021', '000']", None),
        ("[[2,2,1],[2,0,0],[2,1,1],[0,1,0],[0,2,1],[0,0,0]]", None),
        ("Optimal Procedure: 221->200->211->010->021->000", None),
        ("22L->20R->21L->01R->02L->00r", Some("L and R")),
        ("000 021 010 211 200 221", Some("goal first")),
        ("[(2, 2), (2, 0), (2, 1), (0, 1), (0, 2), (0, 0)]", Some("boat left out")),
        ("22 20 21 01 02 00", Some("boat left out")),
    ] {
        let answer = judge("mc -n 2", path);
        assert_eq!(answer["verdict"], "optimal", "{path}: {answer}");
        assert!(
            reading.map_or(answer["reading"].is_null(), |part| answer["reading"]
                .as_str()
                .unwrap()
                .contains(part)),
            "{answer}"
        );
    }
}

#[test]
fn whatever_is_printed_reads_back() {
    let puzzles = [
        "mc -n 12 -c 4",
        "mc --notation banks --lang zh",
        "wgc --notation banks",
        "monkey",
        "jugs",
        "hanoi",
        "sliding --set rows=2",
        "family",
        "bridge",
        "frogs",
        "jealous-husbands --lang zh",
        "starter --lang zh",
    ];
    for puzzle in puzzles {
        let listed = run(&format!("paths --limit 30 -p {puzzle}")).ok();
        let checked =
            finish(&mut Folder::new().command(&format!("check --json -p {puzzle}")), &listed);
        let expected: Vec<_> = listed
            .lines()
            .map(|line| {
                if line.ends_with("optimal]") || line.ends_with("最优]") {
                    "optimal"
                } else {
                    "valid"
                }
            })
            .collect();
        assert_eq!(
            (verdicts(&checked), checked.status),
            (expected.iter().map(ToString::to_string).collect(), 0),
            "{puzzle}"
        );
    }
}

#[test]
fn the_reason_names_the_fault() {
    for (puzzle, path, reason) in [
        ("mc", "331 310 311", "move 2: the boat crosses empty"),
        ("mc", "331 311", "the boat stays"),
        ("mc", "331 310 221", "against the boat's direction"),
        ("mc -c 3", "331 210", "2 cannibals outnumber 1 missionary in the boat"),
        ("mc", "321 300", "the start is 331"),
        ("mc", "331 310", "10 moves from the goal"),
        ("mc", "331->310->3x1", "'3x1'"),
        ("mc -n 4", "441 420", "no goal can be reached"),
        ("mc -n 1", "111 100 111 000", "2 moves longer"),
        ("mc -n 1", "111 000 111", "after it has reached the goal"),
        ("wgc", "1111 0001", "has room for 1"),
        ("wgc", "1111 0011", "the goat eats the cabbage"),
        ("monkey", "(a,b,c,0,0) (a,b,b,0,0)", "not at the box"),
        ("hanoi", "AAA CAA CCA", "disc 2 lands on a smaller one"),
        ("jugs", "00 20", "no move leads from 00 to 20"),
    ] {
        let answer = judge(puzzle, path);
        assert!(answer["reason"].as_str().unwrap().contains(reason), "{path}: {answer}");
    }
}

#[test]
fn a_class_list_gives_the_same_verdicts_however_it_is_saved() {
    let utf16: Vec<u8> =
        format!("\u{feff}{}", delimited(b'\t')).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let gbk = encoding_rs::GBK.encode(CLASS.trim_start_matches('\u{feff}')).0.into_owned();
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write(0, 0, "a cover sheet").unwrap();
    book.add_worksheet().write_row_matrix(2, 1, csv_rows(CLASS)).unwrap();
    for (name, content, options) in [
        ("class.csv", CLASS.as_bytes().to_vec(), ""),
        ("class.csv", CLASS.replace("\r\n", "\r").into_bytes(), "--column path"),
        ("class.csv", delimited(b';').into_bytes(), ""),
        ("class.tsv", delimited(b'\t').into_bytes(), "--column 3"),
        ("class.txt", utf16, ""),
        ("class.csv", gbk.clone(), "--encoding gbk"),
        ("class.xlsx", book.save_to_buffer().unwrap(), ""),
    ] {
        let checked = check_file(name, content, options);
        assert_eq!(
            (verdicts(&checked), checked.status),
            (VERDICTS.map(String::from).to_vec(), 1),
            "{name} {options}"
        );
    }
    check_file("class.csv", gbk, "").fails(2, "--encoding gbk");
}

#[test]
fn rows_are_written_back_as_text() {
    let folder = Folder::new();
    folder.write("class.csv", CLASS);
    assert_eq!(folder.run("check --file class.csv --format csv,xlsx").status, 1);
    let rows = csv_rows(&folder.read("output/mc-n3-c2-class-checked.csv"));
    assert_eq!(rows[0], ["ID", "Group", "Path", "verdict", "step", "reason", "reading"]);
    assert_eq!(rows[4][..4], ["'004", "乙", "'=1+1", "unreadable"]);
    let sheet = calamine::open_workbook_auto(folder.path("output/mc-n3-c2-class-checked.xlsx"))
        .unwrap()
        .worksheet_range("answers")
        .unwrap();
    assert_eq!(
        [&sheet[(4, 0)], &sheet[(4, 2)]],
        [&Data::String("004".into()), &Data::String("=1+1".into())]
    );
    folder.run("check --file class.csv -o class.csv").fails(2, "being checked");
}

#[test]
fn a_numeric_id_keeps_the_zeros_that_its_format_shows() {
    let ids = [
        (7.0, "000", "007"),
        (20301.0, "00000000_ ", "00020301"),
        (1234.0, "000;@", "1234"),
        (202_612_250_001.0, "General", "202612250001"),
        (7.5, "000", "7.5"),
        (7.0, "0.00", "7"),
    ];
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    for ((id, code, _), row) in ids.into_iter().zip(0..) {
        let format = rust_xlsxwriter::Format::new().set_num_format(code);
        sheet.write_with_format(row, 0, id, &format).unwrap();
        sheet.write(row, 1, "331->310").unwrap();
    }
    let checked = check_file("class.xlsx", book.save_to_buffer().unwrap(), "").json();
    for (row, (.., shown)) in ids.into_iter().enumerate() {
        assert_eq!(checked["answers"][row]["cells"][0], shown);
    }
}

#[test]
fn an_unclear_or_oversized_file_is_refused() {
    let two_tries = "name,first,second\nWu,331->300,331->310\n";
    check_file("a.csv", two_tries, "").fails(2, "--column second");
    assert_eq!(verdicts(&check_file("a.csv", two_tries, "--column second")), ["incomplete"]);
    check_file("a.csv", two_tries, "--column third").fails(2, "name, first, second");
    check_file("a.csv", "id,path\n1,\"331->310\n2,331->220\n", "")
        .fails(2, "row 2: this \" is never closed");
    check_file("a.txt", "\n \n", "").fails(2, "no answers");
    check_file("a.xlsx", "not a workbook", "").fails(2, "not a workbook");
    check_file("a.txt", "331 ".repeat(300_000), "").fails(3, "row 1");
    check_file("a.txt", "331\n".repeat(2_600_000), "").fails(3, "10 MB");
    assert_eq!(
        verdicts(&check_file("a.txt", "no idea\n\n331, 310\n", "")),
        ["unreadable", "incomplete"]
    );
}
