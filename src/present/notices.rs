//! What a result tells its user on the side.

use std::cell::RefCell;
use std::rc::Rc;

use crate::message::Notice;

/// A list that every part of one result adds to. Its clones share it.
#[derive(Clone, Default)]
pub(crate) struct Notices(Rc<RefCell<Vec<Notice>>>);

impl Notices {
    pub fn add(&self, notice: Notice) {
        let mut notices = self.0.borrow_mut();
        if !notices.contains(&notice) {
            notices.push(notice);
        }
    }

    pub fn all(&self) -> Vec<Notice> {
        self.0.borrow().clone()
    }
}
