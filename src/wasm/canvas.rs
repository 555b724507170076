//! plotters-canvas, made sharp at any pixel density and given the canvas's own dashes.

use js_sys::Array;
use plotters::style::ShapeStyle;
use plotters_backend::{BackendCoord, DrawingBackend};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::chart::{Drawn, Plot, Sheet, Surface, UNITS_PER_PIXEL};

struct Canvas {
    backend: CanvasBackend,
    context: CanvasRenderingContext2d,
}

impl Surface for Canvas {
    type Backend = CanvasBackend;

    fn backend(&mut self) -> &mut CanvasBackend {
        &mut self.backend
    }

    fn draw_dashed(
        &mut self,
        path: Vec<BackendCoord>,
        style: &ShapeStyle,
        [on, off]: [f64; 2],
    ) -> Drawn<Self> {
        // Setting a dash fails only on a value that is not a list.
        self.context.set_line_dash(&Array::of2(&on.into(), &off.into())).unwrap_throw();
        let drawn = self.backend.draw_path(path, style);
        self.context.set_line_dash(&Array::new()).unwrap_throw();
        drawn
    }
}

/// Fills the canvas with the plot, at whatever density the canvas's size gives the sheet.
pub fn paint(element: HtmlCanvasElement, plot: &Plot, sheet: &Sheet) -> Result<(), JsValue> {
    let no_context = || JsError::new("this browser cannot draw on a canvas");
    let context: CanvasRenderingContext2d =
        element.get_context("2d")?.ok_or_else(no_context)?.unchecked_into();
    let scale = f64::from(element.width()) / sheet.width * sheet.zoom / UNITS_PER_PIXEL;
    context.set_transform(scale, 0.0, 0.0, scale, 0.0, 0.0)?;
    context.set_line_join("round");
    let backend = CanvasBackend::with_canvas_object(element).ok_or_else(no_context)?;
    Ok(plot.draw(&mut Canvas { backend, context }, sheet).map_err(JsError::from)?)
}
