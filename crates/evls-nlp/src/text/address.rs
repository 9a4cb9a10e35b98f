//! Web addresses, e-mail addresses, handles, paths and file names.

const LONGEST: usize = 2048;

/// Endings that make a dotted name an address. None is also an English word.
const ENDINGS: [&str; 40] = [
    "com", "org", "net", "edu", "gov", "info", "biz", "io", "co", "uk", "de", "fr", "es", "eu",
    "ru", "cn", "jp", "au", "ca", "nl", "br", "ai", "dev", "tv", "ly", "html", "htm", "php", "pdf",
    "txt", "doc", "docx", "xls", "xlsx", "csv", "jpg", "png", "gif", "exe", "zip",
];

/// The length of the address at the start of `text`, or else how many bytes hold none.
pub fn length(text: &str) -> Result<usize, usize> {
    let mut in_path = false;
    let belongs = |byte: &&u8| {
        in_path |= **byte == b'/';
        byte.is_ascii_alphanumeric()
            || b"@.:/_\\+-~%#".contains(byte)
            || in_path && b"?=&,;!'".contains(byte)
    };
    let run = &text[..text.as_bytes().iter().take(LONGEST).take_while(belongs).count()];
    let candidate = run.trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && c != '/');
    let has_sign = candidate.bytes().any(|byte| matches!(byte, b'.' | b'@' | b'#' | b'/' | b':'));
    if has_sign && is_address(candidate) { Ok(candidate.len()) } else { Err(run.len()) }
}

fn is_address(candidate: &str) -> bool {
    let host = candidate.split(['/', ':']).next().unwrap_or("");
    let has_ending = host.rsplit_once('.').is_some_and(|(name, ending)| {
        let is = |listed: &&str| listed.eq_ignore_ascii_case(ending);
        // `left.Doc said` lacks a space, and is no address.
        let same_case =
            ending.starts_with(char::is_lowercase) || !host.contains(char::is_lowercase);
        name.ends_with(|c: char| c.is_ascii_alphanumeric()) && same_case && ENDINGS.iter().any(is)
    });
    let is_tag =
        candidate.strip_prefix(['@', '#']).is_some_and(|tag| tag.starts_with(char::is_alphabetic));
    let is_path = candidate.starts_with(['/', '~']) && candidate.matches('/').count() > 1;
    let is_mail = candidate.split_once('@').is_some_and(|(_, host)| host.contains('.'));
    has_ending
        || is_tag
        || is_path && candidate.contains(char::is_alphabetic)
        || is_mail
        || candidate.contains("://")
        || candidate.contains(":\\")
        || host.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("www."))
}
