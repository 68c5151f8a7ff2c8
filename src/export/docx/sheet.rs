//! An exercise sheet, which must fill exactly one page.

use kurbo::Size;

use super::styles::{AFTER_TABLE, BLANK, SHEET_NOTE, SHEET_TEXT, SHEET_TITLE};
use super::{drawing, form};
use crate::document::{Document, Worksheet};
use crate::error::{Result, over_limit};
use crate::message::say;

/// The points that are left blank, at the least. They also take up the error of the estimates.
const LEAST_ROOM: f64 = 72.0;

pub fn page(sheet: &Worksheet, page: Size, document: &Document) -> Result<String> {
    let mut taken = SHEET_TITLE.height_of(&sheet.title, page.width);
    taken += sheet.question.iter().map(|text| SHEET_TEXT.height_of(text, page.width)).sum::<f64>();
    let mut natural = Size::ZERO;
    if let Some(picture) = &sheet.picture {
        taken += SHEET_NOTE.height_of(&picture.caption, page.width);
        natural = picture.figure.drawing()?.size;
    }
    taken += (sheet.answers.len() + 2) as f64 * BLANK.height(1.0) + 2.0 * AFTER_TABLE.line;
    let left = page.height - taken - LEAST_ROOM;
    if left < natural.height.min(page.height / 4.0) {
        return Err(over_limit!(
            "the question of the sheet '{}' does not fit on one page",
            "练习卷“{}”的题目在一页内放不下",
            sheet.title
        )
        .remedy(say!("shorten its title or its rules", "请缩短标题或规则")));
    }

    let student =
        sheet.student.iter().flat_map(|(name, value)| [(*name).to_owned(), value.clone()]);
    let mut markup = SHEET_TITLE.text(&sheet.title);
    markup += &form(&[student.collect()], &[0.12, 0.38, 0.22, 0.28], page.width);
    markup.extend(sheet.question.iter().map(|text| SHEET_TEXT.text(text)));
    if let Some(picture) = &sheet.picture {
        let share = (page.width / natural.width).min(left / natural.height);
        markup += &drawing(picture, natural * share.min(1.0), document);
        markup += &SHEET_NOTE.text(&picture.caption);
    }
    let with_blank = |&name: &&str| vec![name.to_owned(), String::new()];
    let answers: Vec<_> = sheet.answers.iter().map(with_blank).collect();
    markup += &form(&answers, &[0.3, 0.7], page.width);
    Ok(markup + &BLANK.text(sheet.working))
}
