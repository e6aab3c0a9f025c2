//! Shell-style wildcards.

/// `*` stands for any text and `?` for one character.
pub fn glob_matches(pattern: &str, text: &str) -> bool {
    // Whether the pattern so far matches each prefix of the text.
    let mut matches = vec![false; text.len() + 1];
    matches[0] = true;
    for wanted in pattern.bytes() {
        if wanted == b'*' {
            let first = matches.iter().position(|&matched| matched);
            first.into_iter().for_each(|first| matches[first..].fill(true));
            continue;
        }
        for (index, byte) in text.bytes().enumerate().rev() {
            matches[index + 1] = matches[index] && (wanted == b'?' || wanted == byte);
        }
        matches[0] = false;
    }
    matches[text.len()]
}
