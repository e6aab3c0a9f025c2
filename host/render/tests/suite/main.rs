//! Tests of the text forms and of `diff`. The formats of other tools are checked against those
//! tools by the end-to-end tests.

mod diff;
mod text;

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}
