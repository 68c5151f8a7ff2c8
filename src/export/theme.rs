//! The theme that every Office file is expected to have.

use super::package::Package;
use crate::error::Result;

pub const DRAWING: &str = "http://schemas.openxmlformats.org/drawingml/2006";

/// Adds it under the main part's folder, and returns the link to it.
pub fn add(package: &mut Package, folder: &str) -> Result<(&'static str, String)> {
    let target = "theme/theme1.xml";
    package.part(&format!("{folder}/{target}"), "theme", &theme())?;
    Ok(("theme", target.to_owned()))
}

/// The least that the schema allows. Office offers its colours and fonts to whoever edits the file.
fn theme() -> String {
    let colours = [
        ("dk1", "000000"),
        ("lt1", "FFFFFF"),
        ("dk2", "1F2933"),
        ("lt2", "F4F5F7"),
        ("accent1", "14509E"),
        ("accent2", "E07B00"),
        ("accent3", "0B8560"),
        ("accent4", "B3261E"),
        ("accent5", "52606D"),
        ("accent6", "FFB020"),
        ("hlink", "14509E"),
        ("folHlink", "52606D"),
    ];
    let colours = colours
        .map(|(name, rgb)| format!(r#"<a:{name}><a:srgbClr val="{rgb}"/></a:{name}>"#))
        .concat();
    let font = |(kind, chinese)| {
        format!(
            r#"<a:{kind}Font><a:latin typeface="Times New Roman"/><a:ea typeface="{chinese}"/><a:cs typeface=""/></a:{kind}Font>"#
        )
    };
    let fonts = [("major", "黑体"), ("minor", "宋体")].map(font).concat();
    let fill = r#"<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>"#;
    let lists = [
        ("fill", fill.to_owned()),
        ("ln", format!(r#"<a:ln w="9525">{fill}</a:ln>"#)),
        ("effect", "<a:effectStyle><a:effectLst/></a:effectStyle>".to_owned()),
        ("bgFill", fill.to_owned()),
    ];
    let lists = lists
        .map(|(kind, one)| format!("<a:{kind}StyleLst>{}</a:{kind}StyleLst>", one.repeat(3)))
        .concat();
    format!(
        r#"<a:theme xmlns:a="{DRAWING}/main" name="Report"><a:themeElements><a:clrScheme name="Report">{colours}</a:clrScheme><a:fontScheme name="Report">{fonts}</a:fontScheme><a:fmtScheme name="Report">{lists}</a:fmtScheme></a:themeElements></a:theme>"#
    )
}
