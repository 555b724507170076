//! Cuts lines and polygons to the frame. plotters would clamp them, into plateaus that are not there.

use super::Frame;
use super::pen::Point;

/// How far a point is inside each of the frame's four edges.
fn depths(frame: Frame, (x, y): Point) -> [f64; 4] {
    // The slack keeps a line that runs along an edge.
    [x - frame.left, frame.right - x, y - frame.top, frame.bottom - y].map(|depth| depth + 0.01)
}

fn between(a: Point, b: Point, share: f64) -> Point {
    (a.0 + share * (b.0 - a.0), a.1 + share * (b.1 - a.1))
}

/// The stretches of a line that are in the frame, by Liang and Barsky's method. NaN breaks the line.
pub fn line(points: &[Point], frame: Frame) -> Vec<Vec<Point>> {
    let mut stretches: Vec<Vec<Point>> = Vec::new();
    let mut joined = false;
    for pair in points.windows(2) {
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for (from, to) in depths(frame, pair[0]).into_iter().zip(depths(frame, pair[1])) {
            match (from >= 0.0, to >= 0.0) {
                (true, true) => {}
                (true, false) if !to.is_nan() => leave = leave.min(from / (from - to)),
                (false, true) if !from.is_nan() => enter = enter.max(from / (from - to)),
                _ => leave = -1.0,
            }
        }
        if enter <= leave {
            let end = between(pair[0], pair[1], leave);
            match stretches.last_mut() {
                Some(stretch) if joined => stretch.push(end),
                _ => stretches.push(vec![between(pair[0], pair[1], enter), end]),
            }
        }
        joined = enter <= leave && leave == 1.0;
    }
    stretches
}

/// The part of a polygon that is in the frame, by Sutherland and Hodgman's method.
pub fn polygon(mut points: Vec<Point>, frame: Frame) -> Vec<Point> {
    points.retain(|(x, y)| !(x + y).is_nan());
    for edge in 0..4 {
        let mut kept = Vec::with_capacity(points.len() + 2);
        for (&a, &b) in points.iter().zip(points.iter().cycle().skip(1)) {
            let (from, to) = (depths(frame, a)[edge], depths(frame, b)[edge]);
            if from >= 0.0 {
                kept.push(a);
            }
            if (from >= 0.0) != (to >= 0.0) {
                kept.push(between(a, b, from / (from - to)));
            }
        }
        points = kept;
    }
    points
}
