//! A model file whose checksum is right, and one of whose tables has the wrong size.

use evls::Grader;

/// The bytes of the magic number and the format's version.
const START: usize = 8 + 4;
/// Those, then the body's length and its checksum.
const HEADER: usize = START + 8 + 8;

fn sections(mut body: &[u8]) -> Vec<&[u8]> {
    let mut all = Vec::new();
    while let Some((length, rest)) = body.split_first_chunk() {
        let (section, rest) = rest.split_at(u64::from_le_bytes(*length) as usize);
        all.push(section);
        body = rest;
    }
    all
}

fn framed(start: &[u8], sections: &[&[u8]]) -> Vec<u8> {
    let mut body = Vec::new();
    for section in sections {
        body.extend((section.len() as u64).to_le_bytes());
        body.extend_from_slice(section);
    }
    let checksum = xxhash_rust::xxh3::xxh3_64(&body);
    [start, &(body.len() as u64).to_le_bytes(), &checksum.to_le_bytes(), &body].concat()
}

#[test]
fn a_table_of_the_wrong_size_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model");
    Grader::english().save(&path).unwrap();
    let file = std::fs::read(&path).unwrap();
    let whole = sections(&file[HEADER..]);
    let load = |sections: &[&[u8]]| {
        std::fs::write(&path, framed(&file[..START], sections)).unwrap();
        Grader::load(&path)
    };
    assert!(load(&whole).is_ok() && whole.len() > 12);
    // The first section holds the small values, and each later one a table.
    for table in 1..whole.len() {
        // The second cut takes a whole number of rows from any of them.
        for cut in [1, 1056] {
            let mut damaged = whole.clone();
            damaged[table] = &whole[table][..whole[table].len() - cut];
            let error = load(&damaged).unwrap_err().to_string();
            assert!(
                error.contains("wrong size") || error.contains("not text"),
                "table {table}: {error}"
            );
        }
    }
}
