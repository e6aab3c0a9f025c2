//! The keys of `--sort`: what makes two frames one entry, and how the entry reads.

use std::str::FromStr;

use boardperf_profile::{
    FunctionId, Interner, LineId, Profile, SourceFrame, Split, Summary, short_name,
};
use foldhash::HashMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SortKey {
    Comm,
    Pid,
    Tid,
    Cpu,
    Dso,
    Symbol,
    SourceLine,
    SourceFile,
}

impl FromStr for SortKey {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match &*text.trim().to_lowercase() {
            "comm" => Self::Comm,
            "pid" | "tgid" => Self::Pid,
            "tid" => Self::Tid,
            "cpu" => Self::Cpu,
            "dso" => Self::Dso,
            "sym" | "symbol" => Self::Symbol,
            "srcline" => Self::SourceLine,
            "srcfile" => Self::SourceFile,
            _ => return Err("the keys are comm, pid, tid, cpu, dso, symbol, srcline and srcfile"),
        })
    }
}

impl SortKey {
    pub fn split(keys: &[Self]) -> Split {
        let [comm, pid, tid, cpu] =
            [Self::Comm, Self::Pid, Self::Tid, Self::Cpu].map(|key| keys.contains(&key));
        Split { comm, pid, tid, cpu }
    }

    pub fn needs_lines(self) -> bool {
        matches!(self, Self::SourceLine | Self::SourceFile)
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Comm => "Command",
            Self::Pid => "    Pid:Command",
            Self::Tid => "    Tid:Command",
            Self::Cpu => "CPU",
            Self::Dso => "Shared Object",
            Self::Symbol => "Symbol",
            Self::SourceLine => "Source:Line",
            Self::SourceFile => "Source File",
        }
    }
}

/// Only the parts that the sort keys ask for are set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    task: u32,
    dso: Option<u32>,
    function: Option<FunctionId>,
    /// When sorting by file alone, one line stands for all of its file's.
    line: Option<LineId>,
}

pub(super) struct Keys<'a> {
    profile: &'a Profile,
    summary: &'a Summary,
    sort: &'a [SortKey],
    /// Modules of one name are one shared object, as each process's generated code is.
    dso_names: Interner<&'a str>,
    dso_of_module: Vec<u32>,
    key_of_line: Vec<LineId>,
    /// The last name of each thread; a process has that of its main thread.
    comms: HashMap<u32, &'a str>,
}

impl<'a> Keys<'a> {
    pub fn new(profile: &'a Profile, summary: &'a Summary, sort: &'a [SortKey]) -> Self {
        let mut dso_names = Interner::default();
        let dso_of_module =
            profile.modules.iter().map(|m| dso_names.intern(short_name(m))).collect();
        let mut first_of_file = HashMap::default();
        let key_of_line = (summary.names.line_ids())
            .map(|id| match sort.contains(&SortKey::SourceLine) {
                true => id,
                false => *first_of_file.entry(summary.names.line(id).0).or_insert(id),
            })
            .collect();
        let by_pid = profile.threads.iter().map(|thread| (thread.pid, &*thread.comm));
        let by_tid = profile.threads.iter().map(|thread| (thread.tid, &*thread.comm));
        let comms = by_pid.chain(by_tid).collect();
        Self { profile, summary, sort, dso_names, dso_of_module, key_of_line, comms }
    }

    pub fn of(&self, task: u32, frame: SourceFrame) -> Key {
        let module = self.summary.names.function(frame.function).module;
        let mut key = Key { task, dso: None, function: None, line: None };
        for sort in self.sort {
            match sort {
                SortKey::Dso => key.dso = Some(self.dso_of_module[module.0 as usize]),
                SortKey::Symbol => key.function = Some(frame.function),
                SortKey::SourceLine | SortKey::SourceFile => {
                    key.line = frame.line.map(|line| self.key_of_line[line.0 as usize]);
                }
                _ => {}
            }
        }
        key
    }

    pub fn cells(&self, key: &Key) -> impl Iterator<Item = String> {
        self.sort.iter().map(|&sort| self.cell(key, sort).unwrap_or_else(|| "[unknown]".into()))
    }

    fn cell(&self, key: &Key, sort: SortKey) -> Option<String> {
        let Summary { tree, names, .. } = self.summary;
        let task = &tree.tasks[key.task as usize];
        let with_comm = |id| {
            Some(format!(
                "{:7}:{}",
                id as i32,
                task.comm.as_deref().or(self.comms.get(&id).copied())?
            ))
        };
        let file_name = |path: &'a str| path.rsplit('/').next().unwrap_or(path);
        match sort {
            SortKey::Comm => task.comm.clone(),
            SortKey::Pid => with_comm(task.pid?),
            SortKey::Tid => with_comm(task.tid?),
            SortKey::Cpu => Some(format!("{:03}", task.cpu? as i32)),
            SortKey::Dso => Some(self.dso_names[key.dso? as usize].into()),
            SortKey::Symbol => {
                let function = names.function(key.function?);
                let level = if self.profile.is_kernel(function) { 'k' } else { '.' };
                let inlined = if function.inlined { " (inlined)" } else { "" };
                Some(format!("[{level}] {}{inlined}", function.name))
            }
            SortKey::SourceLine => {
                let (file, line) = names.line(key.line?);
                Some(format!("{}:{line}", file_name(file)))
            }
            SortKey::SourceFile => Some(file_name(names.line(key.line?).0).into()),
        }
    }
}
