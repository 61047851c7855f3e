//! Navigation meshes of 64x64 tiles beside Godot's baker, which is given the outlines ready made.

use std::process::Command;

use everdelve::Rect;
use everdelve_benches::*;

use crate::terrain::{HEADLINE, Terrain, UNTUNED};

const RADIUS: f64 = 0.25;
const ROOM: usize = 1 << 16;
/// The most pages of each map.
const PAGES: usize = 24;

/// Godot's mean seconds for a page, and the mean area of its meshes.
fn bake(terrain: &Terrain, pages: &[Rect]) -> [f64; 2] {
    let outlines_of = |page: &Rect| -> Vec<Vec<[i32; 2]>> {
        let outlines = terrain.outlines(page.grown(1), EVD_LAYER_BLOCKED).into_iter();
        outlines
            .map(|(corners, _)| corners.iter().map(|at| [at.x - page.x, at.y - page.y]).collect())
            .collect()
    };
    let file = std::env::temp_dir().join(format!("everdelve-pages-{}.json", std::process::id()));
    // Nested lists of integers print as JSON.
    std::fs::write(&file, format!("{:?}", Vec::from_iter(pages.iter().map(outlines_of)))).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin/motion/bake.gd");
    let mut godot = Command::new(std::env::var_os("GODOT").unwrap_or("godot".into()));
    let output =
        godot.args(["--headless", "-s", script, "--"]).arg(&file).output().expect("Godot runs");
    std::fs::remove_file(file).unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    let line = text.lines().find_map(|line| line.strip_prefix("baked "));
    let mut numbers = line.unwrap_or_else(|| panic!("{output:?}")).split(' ');
    [(); 2].map(|()| numbers.next().unwrap().parse().unwrap())
}

pub fn race() {
    let mut polygons = vec![EvdMeshPolygon::default(); ROOM];
    let (mut edges, mut vertices) =
        (vec![EvdMeshEdge::default(); ROOM], vec![EvdVec2::default(); ROOM]);
    let mut logs: Vec<f64> = Vec::new();
    for name in HEADLINE.iter().chain(&UNTUNED) {
        let terrain = Terrain::new(name);
        let mut pages: Vec<Rect> =
            terrain.area.chunks(64).map(|at| Rect::square(at.origin(64), 64)).collect();
        pages.retain(|page| terrain.floors.iter().any(|&at| page.contains(at)));
        let pages: Vec<Rect> = pages.iter().copied().step_by(pages.len().div_ceil(PAGES)).collect();
        let mut mesh = |page: Rect, is_measured: bool| {
            let mut counts = [0; 3];
            let [count, edge_count, vertex_count] = &mut counts;
            call!(evd_world_read_nav_mesh(
                terrain.world.0,
                0,
                &EvdRect::from(page),
                EVD_LAYER_BLOCKED,
                RADIUS,
                polygons.as_mut_ptr(),
                ROOM as u32,
                count,
                edges.as_mut_ptr(),
                ROOM as u32,
                edge_count,
                vertices.as_mut_ptr(),
                ROOM as u32,
                vertex_count
            ));
            let area_of = |polygon: &EvdMeshPolygon| {
                let edges = &edges[polygon.first as usize..][..polygon.count as usize];
                let corners = edges.iter().map(|edge| vertices[edge.vertex as usize]);
                corners
                    .clone()
                    .zip(corners.cycle().skip(1))
                    .map(|(a, b)| a.x * b.y - a.y * b.x)
                    .sum::<f64>()
                    / 2.0
            };
            if is_measured { polygons[..counts[0] as usize].iter().map(area_of).sum() } else { 0.0 }
        };
        let seconds =
            time(|_| pages.iter().for_each(|&page| _ = mesh(page, false))) / pages.len() as f64;
        let area = pages.iter().map(|&page| mesh(page, true)).sum::<f64>() / pages.len() as f64;
        let [peer, peer_area] = bake(&terrain, &pages);
        logs.push((peer / seconds).ln());
        report_against(&format!("mesh: {name}"), seconds, peer, 25.0);
        report(&format!("mesh: {name}, area"), &format!("{area:.1}, beside {peer_area:.1}"), None);
    }
    let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
    report("mesh: geometric mean", &format!("{mean:.1}x"), Some(("at least 25x", mean >= 25.0)));
}
