//! Undo and redo, without a limit. Versions share what they have in common, so a step costs about
//! as much as the text that it changed.

/// The versions of a `T` before and after the current one.
#[derive(Clone)]
pub struct History<T> {
    past: Vec<Step<T>>,
    future: Vec<Step<T>>,
    /// The step of the gesture under way. Redo stays possible until that is finished.
    gesture: Option<Step<T>>,
}

#[derive(Clone)]
struct Step<T> {
    label: String,
    /// The version on the far side of the step.
    version: T,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { past: Vec::new(), future: Vec::new(), gesture: None }
    }
}

impl<T: PartialEq> History<T> {
    /// Notes a change away from `before`. It joins the gesture under way if that has its label.
    pub fn record(&mut self, label: &str, before: T) {
        if self.gesture.as_ref().is_none_or(|step| step.label != label) {
            self.end_gesture(&before);
            self.gesture = Some(Step { label: label.to_owned(), version: before });
        }
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// A gesture that ends where it began leaves no step.
    pub fn end_gesture(&mut self, current: &T) {
        if let Some(step) = self.gesture.take().filter(|step| step.version != *current) {
            self.past.push(step);
            self.future.clear();
        }
    }

    pub fn cancel_gesture(&mut self, current: &mut T) -> bool {
        self.gesture.take().map(|step| *current = step.version).is_some()
    }

    pub fn undo(&mut self, current: &mut T) {
        self.end_gesture(current);
        shift(&mut self.past, &mut self.future, current);
    }

    pub fn redo(&mut self, current: &mut T) {
        self.end_gesture(current);
        shift(&mut self.future, &mut self.past, current);
    }

    /// The finished steps, then those that were undone, in the order in which they were made.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.past.iter().chain(self.future.iter().rev()).map(|step| step.label.as_str())
    }

    /// How many of the [`labels`](Self::labels) are not undone.
    pub fn done_count(&self) -> usize {
        self.past.len()
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.gesture.as_ref().or(self.past.last()).map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.future.last().map(|step| step.label.as_str())
    }
}

fn shift<T>(from: &mut Vec<Step<T>>, to: &mut Vec<Step<T>>, current: &mut T) {
    if let Some(mut step) = from.pop() {
        std::mem::swap(&mut step.version, current);
        to.push(step);
    }
}
