//! perf's event syntax. No name is looked up here.
//!
//! ```text
//! list   = item {"," item}
//! item   = event | [NAME] "{" event {"," event} "}" [":" MODIFIERS]
//! event  = NAME [":" NAME] ["/" terms "/"] [[":"] MODIFIERS]
//!        | "mem:" ADDRESS ["/" LENGTH] [":" ACCESS] ["/" terms "/"] [[":"] MODIFIERS]
//! terms  = [NAME ["=" VALUE] {"," NAME ["=" VALUE]}]
//! ```

use boardperf_wire::Problem;

use super::Modifiers;
use crate::Result;
use crate::file::values::parse_number;

const LONGEST_LIST: usize = 64 * 1024;
const MOST_EVENTS: usize = 1024;
const MODIFIERS: &str = "ukhIGHpPSDeW";

#[derive(Debug, Clone, PartialEq)]
pub struct Group<'a> {
    pub events: Vec<Written<'a>>,
    /// `None` for an event outside braces.
    pub modifiers: Option<&'a str>,
}

/// One event of the list.
#[derive(Debug, Clone, PartialEq)]
pub struct Written<'a> {
    pub text: &'a str,
    pub head: Head<'a>,
    /// What stands between slashes, if there are any.
    pub terms: Option<Vec<Term<'a>>>,
    pub modifiers: &'a str,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Head<'a> {
    /// An event, or with terms also a PMU.
    Name(&'a str),
    Tracepoint {
        system: &'a str,
        name: &'a str,
    },
    Breakpoint {
        address: u64,
        length: Option<u64>,
        access: &'a str,
    },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Term<'a> {
    pub name: &'a str,
    pub value: Option<&'a str>,
}

pub fn parse(list: &str) -> Result<Vec<Group<'_>>> {
    if list.len() > LONGEST_LIST {
        return Err(Problem::new("the list of events is longer than the limit of 64 KiB"));
    }
    let mut parser = Parser { text: list, at: 0, events: 0 };
    let mut groups = vec![parser.group()?];
    while parser.eat(',') {
        groups.push(parser.group()?);
    }
    if !parser.rest().trim().is_empty() {
        return Err(parser.expected("a comma"));
    }
    Ok(groups)
}

/// The meaning of an event's letters together with its group's.
pub fn modifiers(own: &str, group: &str, leads: bool) -> Result<Modifiers> {
    let has = |letter| own.contains(letter) || group.contains(letter);
    let for_leader = |letter| own.contains(letter) || (leads && group.contains(letter));
    // Naming one of a set excludes the others.
    let excludes = |letter, set: &str| set.chars().any(has).then(|| !has(letter));
    let precise_ip = own.matches('p').count() + group.matches('p').count();
    if precise_ip > 3 {
        return Err(Problem::new("more than three `p` modifiers").help("`ppp` is the most precise"));
    }
    Ok(Modifiers {
        exclude_user: excludes('u', "ukh"),
        exclude_kernel: excludes('k', "ukh"),
        exclude_hv: excludes('h', "ukh"),
        exclude_host: excludes('H', "GH"),
        exclude_guest: excludes('G', "GH"),
        exclude_idle: has('I'),
        precise_ip: precise_ip as u8,
        most_precise: has('P'),
        sample_read: has('S'),
        pinned: for_leader('D'),
        exclusive: for_leader('e'),
        weak_group: has('W'),
    })
}

fn is_modifiers(word: &str) -> bool {
    word.chars().all(|letter| MODIFIERS.contains(letter))
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    events: usize,
}

impl<'a> Parser<'a> {
    fn group(&mut self) -> Result<Group<'a>> {
        let start = self.at;
        self.word();
        if !self.eat('{') {
            self.at = start;
            return Ok(Group { events: vec![self.event()?], modifiers: None });
        }
        let mut events = vec![self.event()?];
        while self.eat(',') {
            events.push(self.event()?);
        }
        if !self.eat('}') {
            return Err(self.expected("`}`"));
        }
        Ok(Group { events, modifiers: Some(self.modifiers(false)?) })
    }

    fn event(&mut self) -> Result<Written<'a>> {
        self.events += 1;
        if self.events > MOST_EVENTS {
            return Err(Problem::new(format!("the list has more than {MOST_EVENTS} events")));
        }
        let start = self.at;
        let name = self.word();
        let before_colon = self.at;
        let head = match self.eat(':').then(|| self.word()) {
            _ if name.is_empty() => {
                self.at = start;
                return Err(self.expected("an event"));
            }
            Some(address) if name == "mem" => self.breakpoint(address)?,
            Some(second) if !is_modifiers(second) => {
                Head::Tracepoint { system: name, name: second }
            }
            _ => {
                self.at = before_colon;
                Head::Name(name)
            }
        };
        let terms = if self.eat('/') { Some(self.terms()?) } else { None };
        let modifiers = self.modifiers(terms.is_some())?;
        Ok(Written { text: self.text[start..self.at].trim(), head, terms, modifiers })
    }

    fn breakpoint(&mut self, address: &str) -> Result<Head<'a>> {
        let address = parse_number(address).ok_or_else(|| {
            self.at -= address.len();
            self.expected("an address such as 0x1000")
        })?;
        let length = self.optional('/', parse_number);
        let is_access = |word: &&str| !word.is_empty() && word.chars().all(|c| "rwx".contains(c));
        let access = self.optional(':', |word| Some(word).filter(is_access));
        Ok(Head::Breakpoint { address, length, access: access.unwrap_or("rw") })
    }

    /// Takes `mark` and the word after it, if `read` accepts the word.
    fn optional<T>(&mut self, mark: char, read: impl Fn(&'a str) -> Option<T>) -> Option<T> {
        let start = self.at;
        let value = if self.eat(mark) { read(self.word()) } else { None };
        if value.is_none() {
            self.at = start;
        }
        value
    }

    fn terms(&mut self) -> Result<Vec<Term<'a>>> {
        let mut terms = Vec::new();
        while !self.eat('/') {
            if !terms.is_empty() && !self.eat(',') {
                return Err(self.expected("a comma or the closing `/`"));
            }
            let name = self.word();
            if name.is_empty() {
                return Err(self.expected("a term"));
            }
            terms
                .push(Term { name, value: if self.eat('=') { Some(self.value()?) } else { None } });
        }
        Ok(terms)
    }

    fn value(&mut self) -> Result<&'a str> {
        if self.eat('\'') {
            let quoted = self.take_while(|c| c != '\'');
            return if self.eat('\'') { Ok(quoted) } else { Err(self.expected("the closing `'`")) };
        }
        let value = self.take_while(|c| !",/{}".contains(c)).trim();
        if value.is_empty() { Err(self.expected("a value")) } else { Ok(value) }
    }

    fn modifiers(&mut self, colon_is_optional: bool) -> Result<&'a str> {
        if !self.eat(':') && !colon_is_optional {
            return Ok("");
        }
        let letters = self.word();
        if !is_modifiers(letters) {
            self.at -= letters.len();
            return Err(self.expected(&format!("modifiers, of the letters {MODIFIERS}")));
        }
        Ok(letters)
    }

    fn word(&mut self) -> &'a str {
        self.take_while(char::is_whitespace);
        self.take_while(|c| c.is_ascii_alphanumeric() || "_.-*?".contains(c))
    }

    fn eat(&mut self, mark: char) -> bool {
        let after = self.rest().trim_start().strip_prefix(mark);
        after.map(|after| self.at = self.text.len() - after.len()).is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn expected(&self, what: &str) -> Problem {
        Problem::new(format!("cannot read the list of events: expected {what}"))
            .note(crate::suggest::point_at(self.text, self.at))
            .help("events look like cycles:u, r11, {cycles,instructions} or PMU/event=0x11/")
    }
}
