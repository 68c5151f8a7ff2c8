//! What the page lends the engine: fonts, and an ear for its progress.

use std::ops::ControlFlow;
use std::sync::Mutex;

use stategraph::{Font, Host, Work};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(work: &str, done: f64);
}

#[derive(Default)]
pub struct Page(Mutex<Vec<(String, Font)>>);

impl Page {
    pub fn add_font(&self, name: String, bytes: Vec<u8>) -> bool {
        let faces = Font::all_in(bytes);
        let is_a_font = !faces.is_empty();
        self.0
            .lock()
            .map(|mut fonts| fonts.extend(faces.into_iter().map(|face| (name.clone(), face))))
            .is_ok()
            && is_a_font
    }

    fn fonts(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Font> {
        let fonts = self.0.lock();
        fonts
            .iter()
            .flat_map(|fonts| fonts.iter())
            .filter(|(name, _)| is_wanted(name))
            .map(|(_, font)| font.clone())
            .collect()
    }
}

impl Host for Page {
    fn progress(&self, work: Work, done: u64) -> ControlFlow<()> {
        let work = match work {
            Work::Searching => "searching",
            Work::Sweeping => "sweeping",
            _ => "exploring",
        };
        report_progress(work, done as f64);
        // The page cancels by ending the worker.
        ControlFlow::Continue(())
    }

    fn fonts_named(&self, name: &str) -> Vec<Font> {
        self.fonts(|known| known == name)
    }

    fn fonts_for(&self, _character: char) -> Vec<Font> {
        self.fonts(|_| true)
    }
}
