//! Turns what a canvas has recorded into pixels, when a page asks for them.
//! <https://html.spec.whatwg.org/#drawing-model>

mod codec;
mod composite;
mod coverage;
mod paint;
mod shape;

use kurbo::Point;
use serde::Deserialize;
use surefoot_bindings::{Api, Bytes, Cx, Json};

use coverage::Coverage;
use paint::{Paint, Picture};
use shape::Shape;

#[derive(Deserialize)]
struct Command {
    #[serde(flatten)]
    shape: Shape,
    paint: Paint,
    picture: Option<usize>,
    clips: Vec<Shape>,
    alpha: f32,
    operator: String,
}

pub fn register(api: &mut Api) {
    api.function("parseColorBytes", |_: &Cx, text: String| {
        let color = color::parse_color(text.trim()).ok()?.to_alpha_color::<color::Srgb>();
        Some(Json(color.to_rgba8().to_u8_array()))
    })
    .function("parseCanvasPath", |_: &Cx, text: String| shape::parse_svg_path(&text))
    .function("shapeContains", |_: &Cx, shape: Json<Shape>, x: f64, y: f64| shape.0.contains(Point::new(x, y)))
    .function("decodeImage", |_: &Cx, file: Bytes| codec::decode(&file.0).map(Bytes))
    .function("encodePng", |_: &Cx, pixels: Bytes, width: u32| codec::encode_png(&pixels.0, width as usize).map(Bytes))
    .function(
        "paintCanvas",
        |_: &Cx, under: Bytes, width: u32, commands: Json<Vec<Command>>, pictures: Vec<Bytes>, widths: Vec<u32>| {
            let mut canvas = Picture::new(under.0, width);
            let pictures: Vec<_> =
                pictures.into_iter().zip(widths).map(|(it, width)| Picture::new(it.0, width)).collect();
            for command in &commands.0 {
                draw(&mut canvas, command, command.picture.and_then(|index| pictures.get(index)));
            }
            Bytes(canvas.pixels)
        },
    );
}

fn draw(canvas: &mut Picture, command: &Command, picture: Option<&Picture>) {
    let size = (canvas.width, canvas.height);
    let shape = Coverage::of(&command.shape, size);
    let clips: Vec<_> = command.clips.iter().map(|clip| Coverage::of(clip, size)).collect();
    let to_user_space = command.shape.transform().inverse();
    let (columns, rows) = match composite::reaches_outside_shape(&command.operator) {
        true => (0..size.0, 0..size.1),
        false => (shape.columns.clone(), shape.rows.clone()),
    };
    for y in rows {
        for x in columns.clone() {
            let clip: f32 = clips.iter().map(|clip| clip.at(x, y)).product();
            if clip == 0.0 {
                continue;
            }
            let centre = to_user_space * Point::new(x as f64 + 0.5, y as f64 + 0.5);
            let opacity = shape.at(x, y) * command.alpha;
            let source = command.paint.at(centre, picture).map(|channel| channel * opacity);
            let backdrop = canvas.get(x, y);
            canvas.set(x, y, paint::mix(backdrop, composite::apply(&command.operator, source, backdrop), clip));
        }
    }
}
