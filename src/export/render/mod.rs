//! The formats that draw their own text.

mod pdf;
mod png;
mod typeset;

pub use self::pdf::write as pdf;
pub use self::png::write as png;
