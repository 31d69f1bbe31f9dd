//! Splitting the command of an `exec` bot as a shell would, with no shell.

/// The words of a command; `None` when a quote is not closed.
pub fn split_command(text: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_keeping_backslashes(text) } else { shlex::split(text) }
}

/// A Windows path is full of backslashes that escape nothing, in quotes of either kind or in none.
fn split_keeping_backslashes(command: &str) -> Option<Vec<String>> {
    // No command can hold a NUL, so that stands in for them while the words are split.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_windows_path_keeps_its_backslashes_however_it_is_quoted() {
        let words = super::split_keeping_backslashes(r#"C:\py.exe 'C:\my bots\a.py' "\\host\b c\" d"#);
        assert_eq!(words.unwrap(), [r"C:\py.exe", r"C:\my bots\a.py", r"\\host\b c\", "d"]);
    }
}
