//! Web addresses, e-mail addresses, handles, paths and file names.

/// The most bytes in an address.
const LONGEST: usize = 2048;

/// Endings that make a dotted name an address. None is also an English word.
const ENDINGS: [&str; 40] = [
    "com", "org", "net", "edu", "gov", "info", "biz", "io", "co", "uk", "de", "fr", "es", "eu",
    "ru", "cn", "jp", "au", "ca", "nl", "br", "ai", "dev", "tv", "ly", "html", "htm", "php", "pdf",
    "txt", "doc", "docx", "xls", "xlsx", "csv", "jpg", "png", "gif", "exe", "zip",
];

/// The length of the address at the start of `text`. If there is none, the error is the number of
/// bytes that need no second search.
pub fn length(text: &str) -> Result<usize, usize> {
    let run = &text[..run_length(text)];
    let candidate = run.trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && c != '/');
    let has_sign = candidate.bytes().any(|byte| matches!(byte, b'.' | b'@' | b'#' | b'/' | b':'));
    if has_sign && is_address(candidate) { Ok(candidate.len()) } else { Err(run.len()) }
}

/// How many bytes at the start of `text` could be part of an address.
fn run_length(text: &str) -> usize {
    let mut in_path = false;
    let mut length = 0;
    for byte in text.bytes().take(LONGEST) {
        in_path |= byte == b'/';
        let belongs = byte.is_ascii_alphanumeric()
            || b"@.:/_\\+-~%#".contains(&byte)
            || (in_path && b"?=&,;!'".contains(&byte));
        if !belongs {
            break;
        }
        length += 1;
    }
    length
}

fn is_address(candidate: &str) -> bool {
    let host = candidate.split(['/', ':']).next().unwrap_or("");
    let is_handle = candidate
        .strip_prefix(['@', '#'])
        .is_some_and(|name| name.starts_with(char::is_alphabetic));
    let is_path = candidate.starts_with(['/', '~'])
        && candidate.matches('/').count() > 1
        && candidate.contains(char::is_alphabetic);
    let is_mail = candidate.split_once('@').is_some_and(|(_, host)| host.contains('.'));
    has_listed_ending(host)
        || is_handle
        || is_path
        || is_mail
        || candidate.contains("://")
        || candidate.contains(":\\")
        || host.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("www."))
}

fn has_listed_ending(host: &str) -> bool {
    let Some((name, ending)) = host.rsplit_once('.') else { return false };
    // `left.Doc said` lacks a space, and is no address.
    let same_case = ending.starts_with(char::is_lowercase) || !host.contains(char::is_lowercase);
    name.ends_with(|c: char| c.is_ascii_alphanumeric())
        && same_case
        && ENDINGS.iter().any(|listed| listed.eq_ignore_ascii_case(ending))
}
