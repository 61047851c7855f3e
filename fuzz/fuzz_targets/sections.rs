//! Edits to the sections of real saves. Their configs and checksums stay valid, and so do the
//! sections' lengths, so nearly every input gets to the records and pages.
#![no_main]

use std::sync::LazyLock;

use everdelve_fuzz::{HEADER_BYTES, check, reseal};

const SAVES: [&[u8]; 2] = [
    include_bytes!("../../tests/living/fixtures/endless-1.evd"),
    include_bytes!("../../tests/living/fixtures/bounded-1.evd"),
];

type Section = (&'static [u8], Vec<u8>);

static SECTIONS: LazyLock<[Vec<Section>; 2]> = LazyLock::new(|| SAVES.map(split));

fn split(save: &'static [u8]) -> Vec<Section> {
    let (mut rest, mut sections) = (&save[HEADER_BYTES..save.len() - 4], Vec::new());
    while let Some((header, after)) = rest.split_at_checked(8) {
        let (body, next) =
            after.split_at(u32::from_le_bytes(header[4..].try_into().unwrap()) as usize);
        sections.push((&header[..4], body.to_vec()));
        rest = next;
    }
    sections
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&which, mut edits)) = bytes.split_first() else { return };
    let which = usize::from(which) % SAVES.len();
    let mut sections = SECTIONS[which].clone();
    // An edit is a section, a place in it, counts of bytes to remove and to insert, and those bytes.
    while let [section, low, high, counts, rest @ ..] = edits {
        let (inserted, after) = rest.split_at(usize::from(counts & 15).min(rest.len()));
        let index = 1 + usize::from(*section) % (sections.len() - 1);
        let body = &mut sections[index].1;
        let start = usize::from(u16::from_le_bytes([*low, *high])) % (body.len() + 1);
        let end = body.len().min(start + usize::from(counts >> 4));
        body.splice(start..end, inserted.iter().copied());
        edits = after;
    }
    let mut save = SAVES[which][..HEADER_BYTES].to_vec();
    for (tag, body) in sections {
        save.extend([tag, &(body.len() as u32).to_le_bytes(), &body].concat());
    }
    save.extend([0; 4]);
    reseal(&mut save);
    check(&save);
});
