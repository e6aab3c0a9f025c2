//! Split DWARF: the program has lines and a skeleton of each unit, and the rest lies in a `.dwo`
//! file per unit or in one `.dwp` package.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use gimli::{DwarfPackage, DwoId, SectionId, Unit, UnitRef};

use super::sections::Sections;
use super::units::Units;
use super::{Query, Reader, lines};
use crate::elf::Elf;

pub struct Split<'q> {
    id: DwoId,
    parent: &'q Sections,
    holder: Holder<'q>,
}

enum Holder<'q> {
    Package(&'q Sections),
    File(Sections),
}

/// The unit's ID vouches for the file, so any path may be tried.
pub(super) fn find<'q>(
    query: &Query<'q>,
    skeleton: UnitRef<Reader>,
    id: DwoId,
) -> anyhow::Result<Split<'q>> {
    let parent = &query.info.sections;
    let load = |path: PathBuf| Sections::load_split(Arc::new(Elf::open(&path).ok()?)).ok();
    let package = query.info.package.get_or_init(|| {
        let beside = query.files.iter().flat_map(|file| package_paths(file.path()));
        let holds_unit = |sections: &Sections| {
            Split { id, parent, holder: Holder::Package(sections) }.open().is_ok()
        };
        beside
            .flat_map(|path| query.finder.here_or_in_debug_dirs(path))
            .filter_map(load)
            .find(holds_unit)
    });

    let name = skeleton.attr_string(skeleton.dwo_name()?.context("a split unit names no file")?)?;
    let path = lines::join(skeleton.comp_dir.iter().chain([&name]).map(Reader::to_string_lossy));
    let file_name = Path::new(&path).file_name().unwrap_or_default();
    let beside = query.files.iter().map(|file| file.path().with_file_name(file_name));
    let paths = query.finder.in_roots(vec![path.clone()]).chain(beside);
    let paths = paths.chain(query.finder.here_or_in_debug_dirs(path.clone().into()));

    let holders =
        package.iter().map(Holder::Package).chain(paths.filter_map(load).map(Holder::File));
    let mut splits = holders.map(|holder| Split { id, parent, holder });
    let found = splits.find(|split| split.open().is_ok());
    found.with_context(|| format!("its split DWARF file {path} was not found"))
}

/// `app.dwp` for `app` and for `app.debug`.
pub fn package_paths(program: &Path) -> [PathBuf; 2] {
    let mut appended = program.as_os_str().to_owned();
    appended.push(".dwp");
    [appended.into(), program.with_extension("dwp")]
}

impl Split<'_> {
    pub fn open(&self) -> anyhow::Result<(Units<'_>, Unit<Reader<'_>>)> {
        let parent = self.parent.dwarf();
        let dwarf = match &self.holder {
            Holder::Package(sections) => {
                let section = |id| gimli::Result::Ok(sections.get(id));
                let package = DwarfPackage::load(section, sections.get(SectionId::DebugLoc))?;
                package.find_cu(self.id, &parent)?.context("not in the package")?
            }
            Holder::File(sections) => {
                let mut dwarf = sections.dwarf();
                dwarf.make_dwo(&parent);
                dwarf
            }
        };
        let mut units = dwarf.units().map_while(Result::ok).filter_map(|at| dwarf.unit(at).ok());
        let unit = units.find(|unit| unit.dwo_id == Some(self.id)).context("another build")?;

        Ok((Units::new(dwarf), unit))
    }
}
