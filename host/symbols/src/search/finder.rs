//! Tries the candidate paths for a module until it has code, symbols and DWARF.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use boardperf_wire::{Identity, Module, ModuleKind};

use super::debuginfod::{Client, Request};
use super::{Attempt, Found, Search, candidates, root};
use crate::cache::Provenance;
use crate::elf::Elf;

/// How many entries of one folder tree are looked at.
const MAX_TREE_ENTRIES: usize = 1_000_000;
/// How many files at the top of a debug folder are opened whatever their name.
const MAX_LOOSE_FILES: usize = 256;

pub struct Finder {
    pub search: Search,
    pub kernel_release: String,
    debug_files: OnceLock<Vec<Listed>>,
    kernel_modules: OnceLock<Vec<Listed>>,
    client: Client,
}

struct Listed {
    path: PathBuf,
    /// With dashes written as underscores.
    name: String,
    is_loose: bool,
}

impl Finder {
    pub fn new(search: Search) -> Self {
        Self {
            search,
            kernel_release: String::new(),
            debug_files: OnceLock::new(),
            kernel_modules: OnceLock::new(),
            client: Client::default(),
        }
    }

    /// `image` is the module's file, where the capture holds it.
    pub fn find(&self, module: &Module, image: Option<Arc<Elf>>) -> Found {
        let mut found = Found::new(module.identity.clone());
        image.into_iter().for_each(|image| found.accept(image));
        if module.identity == Identity::Unknown && !self.search.trust_paths {
            return found;
        }
        let programs = candidates::programs(module, &self.kernel_release);
        found.try_all(self.in_roots(programs.clone()));
        self.by_identity(&mut found);

        let link = found.files.iter().find_map(|file| file.debug_link()).map(|(name, _)| name);
        if !module.kind.is_kernel() {
            let beside = |path: &String| candidates::debug_files(path, link.as_deref());
            found.try_all(self.in_roots(programs.iter().flat_map(beside).collect()));
        }
        // With no identity to check, a file that merely has a similar name proves nothing.
        if module.identity != Identity::Unknown {
            self.by_name(&mut found, module, link.as_deref());
        }
        found
    }

    /// The local file at `path`, and its debug file if that lies where a link may point.
    pub fn beside(&self, module: &Module, path: &Path) -> Found {
        let mut found = Found::new(module.identity.clone());
        found.try_all([path.to_owned()]);
        let link = found.files.first().and_then(|file| file.debug_link()).map(|(name, _)| name);
        let paths = candidates::debug_files(&module.path.replace('\\', "/"), link.as_deref());
        found.try_all(paths.into_iter().map(PathBuf::from));
        found
    }

    /// Asks the debuginfod servers for what [`Self::find`] did not find.
    pub fn download(&self, found: &mut Found) {
        let (Identity::BuildId(_), Some(cache)) = (&found.identity, &self.search.cache) else {
            return;
        };
        let identity = &found.identity.clone();
        for server in &self.search.debuginfod_urls {
            for artifact in ["debuginfo", "executable"] {
                let has = found.contents();
                if if artifact == "debuginfo" { has.dwarf } else { has.code } {
                    continue;
                }
                let request = Request { server, identity, artifact };
                match self.client.fetch(&request, cache) {
                    Ok(()) => {
                        let cached =
                            cache.paths(identity, Provenance::Fetched).into_iter().flatten();
                        let arrived = cached.filter_map(|path| found.open(&path).ok());
                        let gains = |file: &Elf| {
                            file.contents().dwarf && !has.dwarf || file.contents().code && !has.code
                        };
                        let arrived: Vec<_> = arrived.filter(gains).collect();
                        for file in arrived {
                            found.attempts.retain(|attempt| attempt.path != file.path());
                            found.accept(Arc::new(file));
                        }
                    }
                    Err(outcome) => {
                        found.attempts.push(Attempt { path: request.shown_url().into(), outcome })
                    }
                }
            }
        }
    }

    /// The file at `path` that `dwz` made for `debug_file`.
    pub fn supplement(&self, debug_file: &Elf, path: &str, build_id: &[u8]) -> Option<Arc<Elf>> {
        let mut found = Found::new(Identity::BuildId(build_id.into()));
        self.by_identity(&mut found);
        let beside = debug_file.path().with_file_name("").join(path);
        let mut paths = self.in_roots(vec![path.into()]).chain(self.here_or_in_debug_dirs(beside));
        while found.files.is_empty()
            && let Some(path) = paths.next()
        {
            found.try_all([path]);
        }
        if found.files.is_empty() {
            self.download(&mut found);
        }
        found.files.pop()
    }

    /// `path`, then each file of that name in the debug folders.
    pub fn here_or_in_debug_dirs(&self, path: PathBuf) -> impl Iterator<Item = PathBuf> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().replace('-', "_");
        let listed = std::iter::once_with(|| self.debug_files()).flatten();
        [path]
            .into_iter()
            .chain(listed.filter(move |file| file.name == name).map(|file| file.path.clone()))
    }

    fn debug_files(&self) -> &[Listed] {
        self.debug_files.get_or_init(|| list(&self.search.debug_dirs))
    }

    /// The cache and the build-ID trees.
    fn by_identity(&self, found: &mut Found) {
        let in_tree = candidates::by_build_id(&found.identity);
        let in_roots = in_tree.iter().take(1).map(|path| format!("/usr/lib/debug/{path}"));
        found.try_all(self.in_roots(in_roots.collect()));
        for folder in self.search.debug_dirs.iter().filter(|path| path.join(".build-id").is_dir()) {
            found.try_all(in_tree.iter().map(|path| folder.join(path)));
        }
        let cached = self.search.cache.iter().flat_map(|cache| {
            [Provenance::Own, Provenance::Fetched].map(|from| cache.paths(&found.identity, from))
        });
        let cached: Vec<_> = cached.flatten().flatten().filter(|path| path.exists()).collect();
        found.try_all(cached);
    }

    /// The folders of unknown layout, which are listed only if it comes to this.
    fn by_name(&self, found: &mut Found, module: &Module, link: Option<&str>) {
        if found.is_complete() {
            return;
        }
        let stem = candidates::name_stem(module);
        let name = candidates::file_name(candidates::board_path(module)).replace('-', "_");
        let link = link.map(|link| candidates::file_name(link).replace('-', "_"));
        let mut listed: Vec<_> = self.debug_files().iter().collect();
        if module.kind == ModuleKind::KernelModule {
            listed.extend(self.kernel_modules.get_or_init(|| {
                let folders = candidates::kernel_module_folders(&self.kernel_release);
                list(&self.in_roots(folders.into()).collect::<Vec<_>>())
            }));
        }
        let exact = [name.clone(), format!("{name}.debug"), stem.clone(), format!("{stem}.ko")];
        for file in listed {
            if exact.contains(&file.name) || link.as_ref() == Some(&file.name) {
                found.try_all([file.path.clone()]);
            } else if file.is_loose || file.name.starts_with(&stem) {
                found.try_guess(&file.path);
            }
        }
    }

    /// Each of a board's paths in each root. A debug folder may be a root too, as Yocto's is.
    pub fn in_roots(&self, paths: Vec<String>) -> impl Iterator<Item = PathBuf> {
        let debug_roots = self.search.debug_dirs.iter().filter(|path| path.join("usr").is_dir());
        let roots = self.search.roots().chain(debug_roots.map(PathBuf::as_path));
        roots.flat_map(move |top| {
            paths.clone().into_iter().filter_map(|path| root::resolve(top, path))
        })
    }
}

fn list(tops: &[PathBuf]) -> Vec<Listed> {
    let mut listed = Vec::new();
    for top in tops {
        let tree = walkdir::WalkDir::new(top).sort_by_file_name().into_iter();
        let tree = tree
            .filter_entry(|entry| entry.file_name() != ".git" && entry.file_name() != ".build-id");
        let mut loose = 0..MAX_LOOSE_FILES;
        for entry in
            tree.take(MAX_TREE_ENTRIES).flatten().filter(|entry| !entry.file_type().is_dir())
        {
            let name = entry.file_name().to_string_lossy().replace('-', "_");
            // Object files are named like their program and can never be it.
            if ![".o", ".d", ".a", ".rlib", ".rmeta"].iter().any(|end| name.ends_with(end)) {
                let is_loose =
                    entry.depth() <= 1 && !name.ends_with(".xz") && loose.next().is_some();
                listed.push(Listed { name, is_loose, path: entry.into_path() });
            }
        }
    }
    listed
}
