//! A picture as a PNG file. Programs that preview a link take no SVG.

use ab_glyph::{Font, FontRef, point};

use super::artboard::{Artboard, BASELINE, FONT_SIZE, PlacedLetter};
use crate::{
    term::{Picture, rgb},
    ui::Patch,
};

/// The size that those programs ask for.
const WIDTH: u32 = 1200;
const HEIGHT: u32 = 630;
const MARGIN_COLOUR: u8 = 233;

/// Pixels, on which an artboard stands in the middle, as large as fits.
struct Raster {
    pixels: Vec<[u8; 3]>,
    scale: f32,
    origin: (f32, f32),
}

impl Raster {
    fn holding((width, height): (i32, i32)) -> Self {
        let scale = (WIDTH as f32 / width as f32).min(HEIGHT as f32 / height as f32);
        let left = (WIDTH as f32 - width as f32 * scale) / 2.0;
        let top = (HEIGHT as f32 - height as f32 * scale) / 2.0;
        let pixels = vec![rgb(MARGIN_COLOUR); (WIDTH * HEIGHT) as usize];
        Self { pixels, scale, origin: (left, top) }
    }

    /// The nearest corner of a pixel.
    fn place(&self, x: i32, y: i32) -> (u32, u32) {
        let x = (self.origin.0 + x as f32 * self.scale).round() as u32;
        let y = (self.origin.1 + y as f32 * self.scale).round() as u32;
        (x.min(WIDTH), y.min(HEIGHT))
    }

    fn fill(&mut self, patch: Patch, colour: u8) {
        let (left, top) = self.place(patch.x, patch.y);
        let (right, bottom) = self.place(patch.x + patch.width, patch.y + patch.height);
        for row in self.pixels.chunks_mut(WIDTH as usize).take(bottom as usize).skip(top as usize) {
            row[left as usize..right as usize].fill(rgb(colour));
        }
    }

    fn write(&mut self, letter: &PlacedLetter, font: &FontRef) -> Option<()> {
        let (x, y) = self.place(letter.cell.x, letter.cell.y + BASELINE);
        // The library goes by the height of a line, and not by the em.
        let line = FONT_SIZE * self.scale * font.height_unscaled() / font.units_per_em()?;
        let glyph = font.glyph_id(letter.glyph);
        let glyph = glyph.with_scale_and_position(line, point(x as f32, y as f32));
        let outline = font.outline_glyph(glyph)?;
        let corner = outline.px_bounds().min;
        let ink = rgb(letter.ink);
        outline.draw(|x, y, cover| {
            self.blend(corner.x as i32 + x as i32, corner.y as i32 + y as i32, ink, cover.min(1.0));
        });
        Some(())
    }

    fn blend(&mut self, x: i32, y: i32, ink: [u8; 3], cover: f32) {
        if !(0..WIDTH as i32).contains(&x) || !(0..HEIGHT as i32).contains(&y) {
            return;
        }
        let pixel = &mut self.pixels[(y * WIDTH as i32 + x) as usize];
        for (channel, ink) in pixel.iter_mut().zip(ink) {
            *channel = (f32::from(*channel) * (1.0 - cover) + f32::from(ink) * cover) as u8;
        }
    }

    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, WIDTH, HEIGHT);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(file)
    }
}

pub fn png(picture: &Picture) -> Option<Vec<u8>> {
    let regular = FontRef::try_from_slice(dejavu::sans_mono::regular()).ok()?;
    let bold = FontRef::try_from_slice(dejavu::sans_mono::bold()).ok()?;
    let board = Artboard::of(picture);
    let mut raster = Raster::holding(board.whole);
    for &(patch, colour) in board.grounds.iter().chain(&board.shapes) {
        raster.fill(patch, colour);
    }
    for letter in &board.letters {
        raster.write(letter, if letter.is_bold { &bold } else { &regular });
    }
    raster.encode().ok()
}
