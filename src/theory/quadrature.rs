//! The one integral of the theory: how much of a variable's variance a noisy look explains.

use std::f64::consts::TAU;

use crate::prior::Component;

/// A Gaussian is taken to end this many deviations from its centre, where it is 3e-18 of its peak.
const REACH: f64 = 9.0;

/// A component as it shows in the observation u = x⁰ + W/√x.
struct Blur {
    weight: f64,
    centre: f64,
    width: f64,
    /// Its posterior mean is `offset + slope·u`.
    offset: f64,
    slope: f64,
}

/// The density of u, and that density times the posterior mean, on a uniform grid.
struct Grid {
    start: f64,
    step: f64,
    sums: Vec<(f64, f64)>,
}

impl Grid {
    fn add(&mut self, blur: &Blur) {
        let node = |side: f64| (blur.centre + side * REACH * blur.width - self.start) / self.step;
        let first = node(-1.0).ceil() as usize;
        let end = (node(1.0).ceil() as usize).min(self.sums.len());
        let Some(sums) = self.sums.get_mut(first..end) else { return };
        let u = self.start + first as f64 * self.step;
        let (z, dz) = ((u - blur.centre) / blur.width, self.step / blur.width);
        // On a uniform grid a Gaussian's successive ratios are geometric, which saves an exp a node.
        let mut density = blur.weight / (blur.width * TAU.sqrt()) * (-z * z / 2.0).exp();
        let (mut ratio, decay) = ((-dz * (z + dz / 2.0)).exp(), (-dz * dz).exp());
        let (mut mean, rise) = (blur.offset + blur.slope * u, blur.slope * self.step);
        for (mass, moment) in sums {
            *mass += density;
            *moment += density * mean;
            (density, ratio, mean) = (density * ratio, ratio * decay, mean + rise);
        }
    }

    fn mean_square(&self) -> f64 {
        let nodes = self.sums.iter().filter(|(mass, _)| *mass > 0.0);
        self.step * nodes.map(|(mass, moment)| moment * (moment / mass)).sum::<f64>()
    }
}

/// E f(x, B)² for zero-mean `components` at the signal-to-noise ratio `x` > 0, to about 1e-12.
///
/// The trapezoid rule converges geometrically here, but one grid cannot serve a spike and a wide
/// Gaussian at once. So components join from the widest down, and each set of like widths adds what
/// it changes, which is confined to its own reach and smooth on its own grid.
pub fn explained_variance(components: &[Component], x: f64) -> f64 {
    let mut blurs: Vec<_> = components.iter().map(|component| blur(component, x)).collect();
    blurs.sort_unstable_by(|a, b| b.width.total_cmp(&a.width));
    // The posterior turns more sharply, and needs more nodes, as the components move apart.
    let fineness = (0.25 / (x * extent(components)).sqrt()).clamp(0.125, 0.5);
    let (mut total, mut joined) = (0.0, 0);
    while let Some(widest) = blurs.get(joined) {
        let (wider, rest) = blurs.split_at(joined);
        let alike = &rest[..rest.partition_point(|blur| 2.0 * blur.width >= widest.width)];
        let step = fineness * alike[alike.len() - 1].width;
        for (start, end) in reaches(alike) {
            let nodes = ((end - start) / step) as usize + 1;
            let mut grid = Grid { start, step, sums: vec![(0.0, 0.0); nodes] };
            if !wider.is_empty() {
                wider.iter().for_each(|blur| grid.add(blur));
                total -= grid.mean_square();
            }
            alike.iter().for_each(|blur| grid.add(blur));
            total += grid.mean_square();
        }
        joined += alike.len();
    }
    total
}

/// The largest second moment of any one component.
pub fn extent(components: &[Component]) -> f64 {
    components.iter().map(|c| c.mean * c.mean + c.variance).fold(0.0, f64::max)
}

fn blur(component: &Component, x: f64) -> Blur {
    let posterior = component.tilt(x, 0.0);
    Blur {
        weight: component.weight,
        centre: component.mean,
        width: (component.variance + 1.0 / x).sqrt(),
        offset: posterior.mean,
        slope: posterior.variance * x,
    }
}

/// The disjoint intervals that the blurs cover.
fn reaches(blurs: &[Blur]) -> Vec<(f64, f64)> {
    let reach = |blur: &Blur| (blur.centre - REACH * blur.width, blur.centre + REACH * blur.width);
    let mut intervals: Vec<_> = blurs.iter().map(reach).collect();
    intervals.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    intervals.dedup_by(|next, last| {
        let overlaps = next.0 <= last.1;
        if overlaps {
            last.1 = last.1.max(next.1);
        }
        overlaps
    });
    intervals
}
