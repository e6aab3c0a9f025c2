//! A place in a line of text, for the parsers of events and formulas. Spaces separate and mean
//! nothing else.

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    whole: &'a str,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { whole: text, rest: text }
    }

    pub fn at_end(self) -> bool {
        self.rest.trim().is_empty()
    }

    /// Steps over `mark` if it comes next.
    pub fn eat(&mut self, mark: char) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|after| self.rest = after).is_some()
    }

    /// Takes letters, digits and the characters of `also`.
    pub fn word(&mut self, also: &str) -> &'a str {
        self.rest = self.rest.trim_start();
        self.take_while(|c| c.is_ascii_alphanumeric() || also.contains(c))
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        taken
    }

    pub fn since(self, start: Self) -> &'a str {
        start.rest[..start.rest.len() - self.rest.len()].trim()
    }

    /// The text around this place, and under it a line that points there.
    pub fn point(self) -> String {
        const AROUND: usize = 48;
        let (before, after) = self.whole.split_at(self.whole.len() - self.rest.trim_start().len());
        let flat = |c: char| if c.is_whitespace() { ' ' } else { c };
        let shown = before.chars().count().min(AROUND);
        let before = before.chars().skip(before.chars().count() - shown);
        let line: String = before.chain(after.chars().take(AROUND)).map(flat).collect();
        format!("{line}\n{:shown$}^", "")
    }
}
