//! Draws a [`Flame`], root at the top, so that a deep one opens on what matters.
//!
//! Names go only into text nodes, which the script reads back as text.

use std::io::{self, Write};

use boardperf_wire::printable;

use super::{Color, Flame};

const ROW: usize = 17;
const HEADER: usize = 84;
/// Labels are cut to fit this width; the script fits them to the real one.
const PICTURE_WIDTH: f64 = 1200.0;
const CHARACTER_WIDTH: f64 = 7.3;

impl Flame {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let rows = self.boxes.iter().map(|each| each.depth + 1).max().unwrap_or(1);
        let height = HEADER + rows * ROW + 8;
        let (title, subtitle) = (text(&self.title), text(&self.subtitle));
        writeln!(
            out,
            r##"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{PICTURE_WIDTH}" height="{height}">
<title>{title}</title>
<style>{}</style>
<rect width="100%" height="100%" fill="#fff"/>
<svg id="boxes" x="1%" width="98%">"##,
            include_str!("flame.css")
        )?;
        for each in &self.boxes {
            let (x, width) = (each.left * 100.0, each.width * 100.0);
            let y = HEADER + each.depth * ROW;
            let name = printable(&each.name);
            let label = fitted(&name, each.width * PICTURE_WIDTH * 0.98);
            writeln!(
                out,
                r#"<g><title>{} ({})</title><rect x="{x:.5}%" y="{y}" width="{width:.5}%" height="{}" fill="{}"/><text x="{x:.5}%" y="{}" dx="3">{}</text></g>"#,
                text(&name),
                text(&each.details),
                ROW - 1,
                css(each.color),
                y + 12,
                text(&label),
            )?;
        }
        writeln!(
            out,
            r##"</svg>
<g id="header"><rect width="100%" height="{}" fill="#fff"/>
<text id="title" x="1%" y="24">{title}</text><text x="1%" y="46">{subtitle}</text>
<text id="details" x="1%" y="70"/>"##,
            HEADER - 4
        )?;
        write!(out, r#"<text x="98%" y="46" text-anchor="end">"#)?;
        for &(meaning, color) in &self.legend {
            write!(out, r#"<tspan dx="12" fill="{}">■</tspan> {meaning}"#, css(color))?;
        }
        writeln!(out, "</text></g>\n<script><![CDATA[\n{}]]></script>", include_str!("flame.js"))?;
        writeln!(out, "</svg>")
    }
}

fn fitted(name: &str, pixels: f64) -> String {
    match ((pixels - 4.0) / CHARACTER_WIDTH) as usize {
        room if name.chars().count() <= room => name.into(),
        0..3 => String::new(),
        room => name.chars().take(room - 1).chain(['…']).collect(),
    }
}

/// XML has no way to write the two noncharacters.
fn text(raw: &str) -> String {
    html_escape::encode_text(&printable(raw)).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn css([red, green, blue]: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
