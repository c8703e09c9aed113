//! A position, with those that undo and redo lead to.

use std::{collections::VecDeque, mem, sync::Arc};

use crate::cabinet::Refusal;

/// Undo goes back this far, which bounds a game's memory.
pub const MOST_UNDOS: usize = 1000;

#[derive(Clone)]
pub struct Timeline<P> {
    first: Arc<P>,
    earlier: VecDeque<Arc<P>>,
    now: Arc<P>,
    later: Vec<Arc<P>>,
}

impl<P> Timeline<P> {
    pub fn new(first: P) -> Self {
        let first = Arc::new(first);
        Self { now: first.clone(), first, earlier: VecDeque::new(), later: Vec::new() }
    }

    pub fn now(&self) -> &P {
        &self.now
    }

    pub fn go_to(&mut self, next: impl Into<Arc<P>>) {
        self.later.clear();
        if self.earlier.len() == MOST_UNDOS {
            self.earlier.pop_front();
        }
        self.earlier.push_back(mem::replace(&mut self.now, next.into()));
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        let earlier = self.earlier.pop_back().ok_or(Refusal::new("There is nothing to undo."))?;
        self.later.push(mem::replace(&mut self.now, earlier));
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        let later = self.later.pop().ok_or(Refusal::new("There is nothing to redo."))?;
        self.earlier.push_back(mem::replace(&mut self.now, later));
        Ok(())
    }

    /// It can be undone.
    pub fn start_over(&mut self) -> Result<(), Refusal> {
        if Arc::ptr_eq(&self.now, &self.first) {
            return Err(Refusal::new("This is how it began."));
        }
        self.go_to(self.first.clone());
        Ok(())
    }
}
