//! A chart as an SVG file, or as the table of its numbers.

use plotters::style::ShapeStyle;
use plotters_backend::{BackendCoord, DrawingBackend};
use plotters_svg::SVGBackend;

use super::{Axis, Drawn, Mark, Plot, Sheet, Surface, UNITS_PER_PIXEL};
use crate::table::csv_cell;

impl Surface for SVGBackend<'_> {
    type Backend = Self;

    fn backend(&mut self) -> &mut Self {
        self
    }

    /// plotters-svg has no dash attribute, so each dash is a path of its own.
    fn draw_dashed(
        &mut self,
        path: Vec<BackendCoord>,
        style: &ShapeStyle,
        pattern: [f64; 2],
    ) -> Drawn<Self> {
        let (mut dash, mut inked, mut left) = (path[..1].to_vec(), true, pattern[0]);
        for pair in path.windows(2) {
            let (dx, dy) = (f64::from(pair[1].0 - pair[0].0), f64::from(pair[1].1 - pair[0].1));
            let length = dx.hypot(dy);
            while left < length {
                let cut = (
                    pair[0].0 + (dx * left / length) as i32,
                    pair[0].1 + (dy * left / length) as i32,
                );
                let finished = std::mem::replace(&mut dash, vec![cut]);
                if inked {
                    self.draw_path(finished.into_iter().chain([cut]), style)?;
                }
                left += pattern[usize::from(inked)];
                inked = !inked;
            }
            left -= length;
            dash.push(pair[1]);
        }
        if inked { self.draw_path(dash, style) } else { Ok(()) }
    }
}

impl Plot {
    /// A whole SVG document, drawn by the code that draws the page's canvases.
    pub fn svg(&self, sheet: &Sheet) -> String {
        let (width, height) = sheet.size();
        let [across, down] =
            [width, height].map(|pixels| (pixels * UNITS_PER_PIXEL).round() as u32);
        let mut svg = String::new();
        let drawn = self.draw(&mut SVGBackend::with_string(&mut svg, (across, down)), sheet);
        drawn.expect("writing to a string cannot fail");
        let in_units = format!(r#"width="{across}" height="{down}""#);
        let in_pixels =
            format!(r#"width="{}" height="{}" stroke-linejoin="round""#, sheet.width, sheet.height);
        svg.replacen(&in_units, &in_pixels, 1)
    }

    /// One row for each point of each named layer within the x axis's range. `settings` fills the
    /// last column of the first row.
    pub fn csv(&self, settings: &str) -> String {
        let cell = |axis: &Axis, value: f64| {
            if axis.names.is_empty() {
                format!("{value:?}")
            } else {
                csv_cell(&axis.text(value, 1)).into()
            }
        };
        let mut csv = format!(
            "series,{},{},value,settings\n",
            csv_cell(&self.x.label),
            csv_cell(&self.y.label)
        );
        let (across, mut settings) = (self.x.shares(), Some(csv_cell(settings)));
        for layer in
            self.layers.iter().filter(|layer| !layer.name.is_empty() && layer.mark != Mark::Text)
        {
            for (index, (x, y)) in layer.points().enumerate() {
                if (x + y).is_finite() && (-1e-9..=1.0 + 1e-9).contains(&across(x)) {
                    let value = layer
                        .values
                        .get(index)
                        .map(|value| format!("{value:?}"))
                        .unwrap_or_default();
                    let (name, x, y) = (csv_cell(&layer.name), cell(&self.x, x), cell(&self.y, y));
                    csv += &format!(
                        "{name},{x},{y},{value},{}\n",
                        settings.take().unwrap_or_default()
                    );
                }
            }
        }
        csv
    }
}
