//! Linkage names as people read them.

use std::sync::Arc;

use cpp_demangle::{DemangleOptions, Symbol};

/// As perf prints a name: no parameters, return type, hash or symbol version.
pub fn readable(linkage_name: &[u8]) -> Arc<str> {
    let name = String::from_utf8_lossy(linkage_name);
    let name = name.split_once('@').filter(|(bare, _)| !bare.is_empty()).map_or(&*name, |s| s.0);
    demangled(name).map_or_else(|| name.into(), Arc::from)
}

pub fn demangled(name: &str) -> Option<String> {
    rust(name).or_else(|| cpp(name))
}

fn rust(name: &str) -> Option<String> {
    // Rust's older scheme is a subset of C++'s, told apart by the hash that ends it.
    let is_rust = name.starts_with("_R") || name.starts_with("_ZN") && name.contains("17h");
    is_rust.then(|| rustc_demangle::try_demangle(name).ok())?.map(|name| format!("{name:#}"))
}

fn cpp(name: &str) -> Option<String> {
    if !name.starts_with("_Z") {
        return None;
    }
    // What follows a dot, such as `.isra.0` or `.cold`, marks a compiler's copy of the function.
    let mangled = name.split_once('.').map_or(name, |(mangled, _)| mangled);
    let mut text = Bounded(String::new());
    let options = DemangleOptions::new().no_params().no_return_type();
    // The tail is any parameters that do not parse, as some of GCC's do not. They are not shown.
    Symbol::with_tail(mangled).ok()?.0.structured_demangle(&mut text, &options).ok()?;
    // Qualifiers belong with the parameters.
    let qualifiers = [" &&", " &", " volatile", " const"];
    Some(qualifiers.iter().fold(&*text.0, |name, last| name.trim_suffix(last)).into())
}

/// Back-references let a short name expand to gigabytes.
struct Bounded(String);

impl std::fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.push_str(text);
        if self.0.len() > 64 << 10 { Err(std::fmt::Error) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::readable;

    #[test]
    fn names_read_as_in_perf() {
        for (linkage, expected) in [
            ("main", "main"),
            ("f", "f"),
            ("memcpy@@GLIBC_2.14", "memcpy"),
            ("leaf.constprop.0", "leaf.constprop.0"),
            ("_ZN5codec7Decoder4stepEi", "codec::Decoder::step"),
            ("_ZN5codec7Decoder4stepEi.isra.0", "codec::Decoder::step"),
            ("_ZNK5codec7Decoder3mixEi", "codec::Decoder::mix"),
            ("_Z3maxIiET_S0_S0_", "max<int>"),
            ("_ZN4core3ptr13drop_in_place17h0123456789abcdefE.llvm.12", "core::ptr::drop_in_place"),
            ("_RNvCs1234_7mycrate3foo", "mycrate::foo"),
            ("_Z!", "_Z!"),
        ] {
            assert_eq!(&*readable(linkage.as_bytes()), expected);
        }
    }
}
