//! Distance fields beside an array BFS, and sight.

use std::hint::black_box;

use everdelve_benches::*;

use crate::course::{Course, HEADLINE_MAPS, once};

pub fn fields() {
    let mut product = 1.0;
    for name in HEADLINE_MAPS {
        let course = Course::new(name);
        let sources: Vec<_> = course
            .pairs
            .iter()
            .step_by(course.pairs.len() / 4)
            .take(4)
            .map(|pair| pair.0)
            .collect();
        let unvisited: Vec<u32> =
            course.kinds.iter().map(|&kind| if kind == 0 { 0 } else { u32::MAX }).collect();
        let (mut distances, mut queue, mut reached) = (unvisited.clone(), unvisited.clone(), 0);
        let peer = time(|_| {
            reached = sources
                .iter()
                .map(|&source| course.bfs(source, &unvisited, &mut distances, &mut queue))
                .sum()
        });
        let mut field = vec![0.0; course.area.area()];
        let query = EvdFieldQuery { area: course.area.into(), ..EvdFieldQuery::default() };
        let mut measure = |query: &EvdFieldQuery| {
            for &source in &sources {
                call!(evd_world_read_distance_field(
                    course.world.0,
                    query,
                    &EvdPoint::from(source),
                    1,
                    field.as_mut_ptr(),
                    field.len() as u32
                ));
            }
        };
        let [equal, eight] = [EVD_MOVES_EIGHT_EQUAL, EVD_MOVES_EIGHT].map(|moves| {
            duration(
                median(
                    (0..3).map(|_| once(|| measure(&EvdFieldQuery { moves, ..query }))).collect(),
                ) / reached as f64,
            )
        });
        let four = time(|_| measure(&query));
        assert_eq!(
            field.iter().filter(|distance| distance.is_finite()).count() * sources.len(),
            reached
        );
        let per_tile = |seconds: f64| duration(seconds / reached as f64);
        let figure = format!(
            "{}, {:.2}x {} (eight equal {equal}, eight {eight})",
            per_tile(four),
            peer / four,
            per_tile(peer)
        );
        report(&format!("fields, for each tile reached: {name}"), &figure, None);
        product *= peer / four;
    }
    let mean = product.powf(1.0 / HEADLINE_MAPS.len() as f64);
    report("fields: geometric mean", &format!("{mean:.2}x"), Some(("at least 2x", mean >= 2.0)));
}

pub fn sight() {
    for name in HEADLINE_MAPS {
        let (course, mut visible) = (Course::new(name), [0; 41 * 41]);
        let seconds = time(|call| {
            let eye = EvdPoint::from(course.pairs[call as usize % course.pairs.len()].0);
            call!(evd_world_read_field_of_view(
                course.world.0,
                0,
                eye.x,
                eye.y,
                20,
                visible.as_mut_ptr(),
                41 * 41
            ));
            black_box(&visible);
        });
        report_under(&format!("sight, radius 20: {name}"), seconds, 2.5e-6);
    }
}
