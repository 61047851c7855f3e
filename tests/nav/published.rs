//! Reads the public benchmark files, from the folder that `EVERDELVE_TEST_DATA` names.

use everdelve::{Point, Rect};

/// A start, a goal, and the length of the shortest way between them.
pub type Problem = (Point, Point, f64);

pub enum Command {
    /// Writes floor and wall tiles.
    Paste(Rect, Vec<u8>),
    Solve(Problem),
}

fn read(name: &str) -> String {
    let folder =
        std::env::var("EVERDELVE_TEST_DATA").expect("EVERDELVE_TEST_DATA names the data's folder");
    std::fs::read_to_string(format!("{folder}/{name}"))
        .unwrap_or_else(|cause| panic!("{name}: {cause}"))
}

/// The extent and the tiles of the rows that follow the line `map`.
fn grid(text: &str) -> (Rect, Vec<u8>) {
    let rows: Vec<_> = text.split_whitespace().skip_while(|&word| word != "map").skip(1).collect();
    let tiles =
        rows.concat().bytes().map(|letter| if b".G".contains(&letter) { 2 } else { 1 }).collect();
    (Rect::new(0, 0, rows[0].len() as i32, rows.len() as i32), tiles)
}

/// The last five fields of a row.
fn problem(fields: &[&str]) -> Problem {
    let numbers: Vec<f64> =
        fields[fields.len() - 5..].iter().map(|field| field.parse().unwrap()).collect();
    let point = |first: usize| Point::new(numbers[first] as i32, numbers[first + 1] as i32);
    (point(0), point(2), numbers[4])
}

pub fn map(name: &str) -> (Rect, Vec<u8>) {
    grid(&read(&format!("movingai/{name}.map")))
}

pub fn scenario(name: &str) -> Vec<Problem> {
    let text = read(&format!("movingai/{name}.map.scen"));
    let rows = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    rows.filter(|fields| fields.len() == 9).map(|fields| problem(&fields)).collect()
}

/// The extent of a map that starts open, and what happens on it.
pub fn edits() -> (Rect, Vec<Command>) {
    let patches: Vec<_> =
        read("edits/dao_arena2.patch").split("\npatch ").skip(1).map(grid).collect();
    let (mut area, mut commands) = (Rect::default(), Vec::new());
    for line in read("edits/dao_arena2.scen").lines() {
        let fields: Vec<_> = line.split_whitespace().collect();
        let number = |index: usize| fields[index].parse::<i32>().unwrap();
        match fields.first().copied() {
            Some("width") => area.width = number(1),
            Some("height") => area.height = number(1),
            Some("Q") => commands.push(Command::Solve(problem(&fields))),
            Some("P") => {
                let (patch, tiles) = &patches[number(2) as usize];
                commands.push(Command::Paste(
                    patch.moved(Point::new(number(3), number(4))),
                    tiles.clone(),
                ));
            }
            _ => {}
        }
    }
    (area, commands)
}
