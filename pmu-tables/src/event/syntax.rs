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
use crate::cursor::Cursor;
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
    Parser::whole(list, |parser| parser.list(Parser::group))
}

pub fn parse_one(event: &str) -> Result<Written<'_>> {
    Parser::whole(event, Parser::event)
}

/// What would stand between a PMU's slashes.
pub fn parse_terms(terms: &str) -> Result<Vec<Term<'_>>> {
    Parser::whole(terms, |parser| parser.list(Parser::term))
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
    text: Cursor<'a>,
    events: usize,
}

impl<'a> Parser<'a> {
    /// Reads all of `text` with `read`.
    fn whole<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if text.len() > LONGEST_LIST {
            return Err(Problem::new("the list of events is longer than the limit of 64 KiB"));
        }
        let mut parser = Self { text: Cursor::new(text), events: 0 };
        let value = read(&mut parser)?;
        if parser.text.at_end() { Ok(value) } else { Err(expected(parser.text, "a comma")) }
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.text.eat(',') {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn group(&mut self) -> Result<Group<'a>> {
        let start = self.text;
        self.word();
        if !self.text.eat('{') {
            self.text = start;
            return Ok(Group { events: vec![self.event()?], modifiers: None });
        }
        let events = self.list(Self::event)?;
        self.close('}')?;
        Ok(Group { events, modifiers: Some(self.modifiers(false)?) })
    }

    fn event(&mut self) -> Result<Written<'a>> {
        self.events += 1;
        if self.events > MOST_EVENTS {
            return Err(Problem::new(format!("the list has more than {MOST_EVENTS} events")));
        }
        let start = self.text;
        let head = match self.word() {
            "" => return Err(expected(start, "an event")),
            "mem" if self.text.eat(':') => self.breakpoint()?,
            system => match self.optional(':', |word| Some(word).filter(|w| !is_modifiers(w))) {
                Some(name) => Head::Tracepoint { system, name },
                None => Head::Name(system),
            },
        };
        let terms = if self.text.eat('/') { Some(self.terms()?) } else { None };
        let modifiers = self.modifiers(terms.is_some())?;
        Ok(Written { text: self.text.since(start), head, terms, modifiers })
    }

    fn breakpoint(&mut self) -> Result<Head<'a>> {
        let start = self.text;
        let address = parse_number(self.word());
        let address = address.ok_or_else(|| expected(start, "an address such as 0x1000"))?;
        let length = self.optional('/', parse_number);
        let is_access = |word: &&str| !word.is_empty() && word.chars().all(|c| "rwx".contains(c));
        let access = self.optional(':', |word| Some(word).filter(is_access));
        Ok(Head::Breakpoint { address, length, access: access.unwrap_or("rw") })
    }

    /// Takes `mark` and the word after it, if `read` accepts the word.
    fn optional<T>(&mut self, mark: char, read: impl Fn(&'a str) -> Option<T>) -> Option<T> {
        let start = self.text;
        let value = if self.text.eat(mark) { read(self.word()) } else { None };
        if value.is_none() {
            self.text = start;
        }
        value
    }

    /// Up to and with the closing slash.
    fn terms(&mut self) -> Result<Vec<Term<'a>>> {
        if self.text.eat('/') {
            return Ok(Vec::new());
        }
        let terms = self.list(Self::term)?;
        self.close('/').map(|()| terms)
    }

    fn term(&mut self) -> Result<Term<'a>> {
        let name = self.word();
        if name.is_empty() {
            return Err(expected(self.text, "a term"));
        }
        Ok(Term { name, value: if self.text.eat('=') { Some(self.value()?) } else { None } })
    }

    fn value(&mut self) -> Result<&'a str> {
        if self.text.eat('\'') {
            let quoted = self.text.take_while(|c| c != '\'');
            return self.close('\'').map(|()| quoted);
        }
        let value = self.text.take_while(|c| !",/{}".contains(c)).trim();
        if value.is_empty() { Err(expected(self.text, "a value")) } else { Ok(value) }
    }

    fn modifiers(&mut self, colon_is_optional: bool) -> Result<&'a str> {
        if !self.text.eat(':') && !colon_is_optional {
            return Ok("");
        }
        let start = self.text;
        let wrong = || expected(start, &format!("modifiers, of the letters {MODIFIERS}"));
        Some(self.word()).filter(|letters| is_modifiers(letters)).ok_or_else(wrong)
    }

    fn close(&mut self, mark: char) -> Result<()> {
        let open = |text| expected(text, &format!("the closing `{mark}`"));
        if self.text.eat(mark) { Ok(()) } else { Err(open(self.text)) }
    }

    fn word(&mut self) -> &'a str {
        self.text.word("_.-*?")
    }
}

fn expected(at: Cursor, what: &str) -> Problem {
    Problem::new(format!("cannot read the list of events: expected {what}"))
        .note(at.point())
        .help("events look like cycles:u, r11, {cycles,instructions} or PMU/event=0x11/")
}
