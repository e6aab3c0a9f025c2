//! The paths at which distributions and build systems put a module's files. No I/O.

use boardperf_wire::{Identity, Module, ModuleKind};

/// The module's path, without the mark that the kernel adds once the file is gone.
pub fn board_path(module: &Module) -> &str {
    module.path.strip_suffix(" (deleted)").unwrap_or(&module.path)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// What the names of a module's files start with, dashes written as underscores.
pub fn name_stem(module: &Module) -> String {
    let name = match module.kind {
        ModuleKind::Kernel => "vmlinux",
        _ => file_name(board_path(module)).trim_matches(['[', ']']),
    };
    let stem = name.split('.').next().filter(|stem| !stem.is_empty()).unwrap_or(name);
    stem.replace('-', "_")
}

/// Where the module itself may be, from the board's root.
pub fn programs(module: &Module, kernel_release: &str) -> Vec<String> {
    let path = board_path(module);
    match module.kind {
        ModuleKind::Kernel => vec![
            format!("/usr/lib/debug/boot/vmlinux-{kernel_release}"),
            format!("/usr/lib/debug/lib/modules/{kernel_release}/vmlinux"),
            format!("/boot/vmlinux-{kernel_release}"),
            format!("/lib/modules/{kernel_release}/build/vmlinux"),
            "/boot/vmlinux".into(),
            "/vmlinux".into(),
        ],
        _ if !path.starts_with('/') => Vec::new(),
        // An image and its sysroot often disagree on whether `/lib` is merged into `/usr`.
        _ => {
            let twin =
                path.strip_prefix("/usr").map_or_else(|| format!("/usr{path}"), String::from);
            let merges = ["/lib", "/bin/", "/sbin/"];
            let is_merged = merges.iter().any(|top| path.starts_with(top) || twin.starts_with(top));
            [path.to_owned()].into_iter().chain(is_merged.then_some(twin)).collect()
        }
    }
}

/// Where the debug file of the program at `path` may be, from the board's root.
pub fn debug_files(path: &str, debug_link: Option<&str>) -> Vec<String> {
    let Some((folder, name)) = path.rsplit_once('/') else { return Vec::new() };
    let names = debug_link.map(file_name).map(String::from).into_iter();
    let names = names.chain([name.into(), format!("{name}.debug")]);
    let folders = [format!("{folder}/.debug"), folder.into(), format!("/usr/lib/debug{folder}")];
    names.flat_map(|name| folders.clone().map(|folder| format!("{folder}/{name}"))).collect()
}

/// The debug file and the program in a build-ID tree, from the folder that holds `.build-id`.
pub fn by_build_id(identity: &Identity) -> Vec<String> {
    let Identity::BuildId(id) = identity else { return Vec::new() };
    let Some((first, rest)) = id.split_first() else { return Vec::new() };
    let program = format!(".build-id/{first:02x}/{}", hex::encode(rest));
    vec![format!("{program}.debug"), program]
}

/// The folders that hold kernel modules, from the board's root.
pub fn kernel_module_folders(kernel_release: &str) -> [String; 4] {
    ["/usr/lib/debug/lib", "/usr/lib/debug/usr/lib", "/lib", "/usr/lib"]
        .map(|top| format!("{top}/modules/{kernel_release}"))
}
