//! Windows of the endless plane.

use everdelve::wfc::{Endless, Outcome, Query, Rules, SampleOptions};
use everdelve::{Point, Rect};

use crate::oracle::*;

pub fn plane(rules: Rules, query: &Query) -> Endless {
    Endless::new(rules.into(), query).unwrap().solved().unwrap()
}

#[test]
fn windows_are_valid_and_agree_wherever_they_overlap() {
    let far = 1 << 30;
    for (seed, corner) in
        (0..).zip([Point::new(-50, -41), Point::new(far - 99, -far), Point::new(-far, far - 79)])
    {
        let query = Query { order: ORDERS[seed as usize % 2], ..Query::new(seed, 100, 80) };
        let whole = Rect::new(corner.x, corner.y, 100, 80);
        let ids = plane(dungeon(), &query).tiles(whole).unwrap();
        assert!(all_fit(&query, &ids, listed_pairs(&dungeon())));
        let (distinct, commonest) = variety(&ids);
        assert!(distinct >= 26 && commonest < 0.5, "{distinct} ids, the commonest at {commonest}");
        let again = plane(dungeon(), &query);
        for part in [Rect::new(99, 79, 1, 1), Rect::new(37, 0, 17, 80), Rect::new(0, 33, 64, 16)] {
            let part = part.moved(corner);
            let expected: Vec<u16> = part.points().map(|at| ids[whole.index_of(at)]).collect();
            assert_eq!(again.tiles(part).unwrap(), expected);
        }
    }
}

#[test]
fn the_plane_does_not_repeat_and_differs_by_seed() {
    let read = |seed: u64, x: i32| {
        plane(dungeon(), &Query::new(seed, 1, 1)).tiles(Rect::new(x, 0, 48, 48)).unwrap()
    };
    for other in [read(1, 16), read(1, 16 * 45 * 7), read(2, 0)] {
        assert!(read(1, 0).iter().zip(other).filter(|(a, b)| *a == b).count() < 48 * 48 / 4);
    }
}

#[test]
fn a_sample_goes_on_for_ever_too() {
    let rules = Rules::from_text(HALLS, &SampleOptions::default()).unwrap();
    let ids = plane(rules, &Query::new(3, 1, 1)).tiles(Rect::new(-30, -30, 70, 60)).unwrap();
    let (seen, known) =
        (squares(&rows(&ids, 70), 3, [false; 2]), learned(&text_rows(HALLS), 3, 8, [true; 2]));
    assert!(seen.is_subset(&known) && seen.len() * 10 > known.len() * 7);
}

#[test]
fn rules_that_repeat_in_threes_have_a_plane_and_those_in_elevens_say_why_not() {
    let options = SampleOptions { pattern_size: 2, symmetry: 1, ..SampleOptions::default() };
    let stripes = |row: &str| Rules::from_text(&format!("{row}\n{row}"), &options).unwrap();
    let row = plane(stripes("abc"), &Query::new(1, 1, 1)).tiles(Rect::new(-20, 5, 60, 1)).unwrap();
    assert!("abc".repeat(21).contains(&String::from_utf16(&row).unwrap()));
    let outcome = Endless::new(stripes("abcdefghijk").into(), &Query::new(1, 1, 1)).unwrap();
    assert!(matches!(outcome, Outcome::Impossible(reason) if reason.contains("repeat")));
}
