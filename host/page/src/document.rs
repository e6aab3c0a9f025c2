//! The HTML around the data: markup, style and script, under a policy that allows nothing else.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use ring::digest::{SHA256, digest};

use crate::columns::Blobs;

macro_rules! web {
    ($($path:literal),* $(,)?) => { &[$(include_str!(concat!("../web/", $path))),*] };
}

const BODY: &str = include_str!("../web/body.html");
const STYLES: &[&str] =
    web!["theme.css", "layout.css", "timeline/timeline.css", "panels/panels.css"];
/// Each comes after those whose names it needs while loading.
const MODULES: &[&str] = web![
    "model/data.js",
    "model/search.js",
    "model/tree.js",
    "model/tally.js",
    "model/branch.js",
    "model/functions.js",
    "model/lane.js",
    "model/curve.js",
    "model/history.js",
    "model/view.js",
    "widgets/dom.js",
    "widgets/format.js",
    "widgets/paint.js",
    "widgets/table.js",
    "widgets/cells.js",
    "timeline/axis.js",
    "timeline/activity.js",
    "timeline/series.js",
    "timeline/states.js",
    "timeline/marks.js",
    "timeline/gestures.js",
    "timeline/timeline.js",
    "panels/flame.js",
    "panels/calls.js",
    "panels/flat.js",
    "panels/source.js",
    "panels/capture.js",
    "panels/details.js",
    "controls.js",
    "main.js",
];

pub fn write(out: &mut impl Write, blobs: Blobs) -> io::Result<()> {
    let style = joined(STYLES.iter().flat_map(|sheet| sheet.lines()));
    let script = joined(MODULES.iter().flat_map(|module| without_imports(module)));
    let [style_hash, script_hash] =
        [&style, &script].map(|text| BASE64_STANDARD.encode(digest(&SHA256, text.as_bytes())));
    let policy = format!(
        "default-src 'none'; style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'; \
         img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    );
    writeln!(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
    writeln!(out, "<meta http-equiv=\"Content-Security-Policy\" content=\"{policy}\">")?;
    writeln!(out, "<style>{style}</style>\n{BODY}")?;
    for blob in blobs.0 {
        write!(out, "<script type=\"text/plain\" class=\"blob\">")?;
        let mut encoder =
            ZlibEncoder::new(EncoderWriter::new(&mut *out, &BASE64_STANDARD), Compression::new(2));
        encoder.write_all(&blob)?;
        encoder.finish()?.finish()?;
        writeln!(out, "</script>")?;
    }
    writeln!(out, "<script type=\"module\">{script}</script>\n</html>")
}

/// A browser hashes the text with plain line feeds, whatever the checkout has.
fn joined<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// The modules become one, in which every name is already in scope.
fn without_imports(module: &str) -> impl Iterator<Item = &str> {
    let mut is_open = false;
    module.lines().filter(move |line| {
        let is_import = is_open || line.starts_with("import ");
        is_open = is_import && !line.ends_with(';');
        !is_import
    })
}
