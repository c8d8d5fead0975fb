//! Draws the cels of a frame over each other.

use std::collections::BTreeMap;
use std::io::Read;

use barrow_engine::limits;
use barrow_tiles::Picture;
use flate2::read::ZlibDecoder;

use super::blend::{Rgba, blend, times};
use super::file::{Cel, Content, File, Layer, Packed};

/// Flattens a file's frames in their order, since a palette holds until a later frame changes it.
pub(super) struct Flattener<'a> {
    file: &'a File<'a>,
    /// For each layer that shows, the group that it is flattened into, or `None` for the canvas.
    into: BTreeMap<usize, Option<usize>>,
    palette: [Rgba; 256],
    tilesets: BTreeMap<u32, Vec<u8>>,
    /// How many more bytes may be unpacked.
    budget: u64,
}

impl<'a> Flattener<'a> {
    pub fn new(file: &'a File<'a>) -> Result<Self, String> {
        let (mut into, mut groups) = (BTreeMap::new(), Vec::new());
        for (index, layer) in file.layers.iter().enumerate() {
            groups.truncate(layer.depth);
            if layer.shows && groups.last().is_none_or(|group| into.contains_key(group)) {
                into.insert(index, groups.last().copied().filter(|_| file.composes_groups));
            }
            groups.extend(layer.is_group.then_some(index));
        }
        let mut flattener =
            Self { file, into, palette: [[0; 4]; 256], tilesets: BTreeMap::new(), budget: limits::UNPACKED_BYTES };
        for (id, tileset) in &file.tilesets {
            let bytes = flattener.unpack(tileset.image, file.pixel_bytes)?;
            flattener.tilesets.insert(*id, bytes);
        }
        Ok(flattener)
    }

    fn spend(&mut self, width: usize, height: usize, each: usize) -> Result<u64, String> {
        let size = (width as u64).saturating_mul(height as u64).saturating_mul(each as u64);
        self.budget =
            self.budget.checked_sub(size).ok_or("its layers are past the limit of 1 GiB once decompressed")?;
        Ok(size)
    }

    fn unpack(&mut self, packed: Packed, each: usize) -> Result<Vec<u8>, String> {
        let (size, mut bytes) = (self.spend(packed.width, packed.height, each)?, Vec::new());
        let read = match packed.is_zlib {
            true => ZlibDecoder::new(packed.bytes).take(size).read_to_end(&mut bytes),
            false => packed.bytes.take(size).read_to_end(&mut bytes),
        };
        if read.is_ok_and(|read| read as u64 == size) { Ok(bytes) } else { Err("its pixels are damaged".to_owned()) }
    }

    pub fn frame(&mut self, index: usize) -> Result<Picture, String> {
        let file = self.file;
        for (entry, color) in &file.frames[index].colors {
            self.palette[usize::from(*entry)] = *color;
        }
        // Only the groups that have a cel on this frame are visited.
        let mut members: BTreeMap<Option<usize>, Vec<(i32, usize)>> = BTreeMap::new();
        for (layer, cel) in &file.frames[index].cels {
            let mut member = Some((cel.z, *layer));
            while let Some(((z, layer), group)) = member.and_then(|member| Some((member, *self.into.get(&member.1)?))) {
                let others = members.entry(group).or_default();
                member = group.filter(|_| others.is_empty()).map(|group| (0, group));
                others.push((z, layer));
            }
        }
        members.values_mut().for_each(|members| members.sort_by_key(|(z, layer)| (*layer as i32 + z, *z)));
        let canvas = self.group(index, None, &members)?;
        Picture::new(file.width as u32, file.height as u32, canvas.into_flattened()).map_err(|error| error.to_string())
    }

    fn group(
        &mut self,
        frame: usize,
        group: Option<usize>,
        members: &BTreeMap<Option<usize>, Vec<(i32, usize)>>,
    ) -> Result<Vec<Rgba>, String> {
        let file = self.file;
        if group.is_some() {
            self.spend(file.width, file.height, 4)?;
        }
        let mut canvas = vec![[0; 4]; file.width * file.height];
        for (_, index) in members.get(&group).into_iter().flatten() {
            let layer = &file.layers[*index];
            if layer.is_group {
                for (below, above) in canvas.iter_mut().zip(self.group(frame, Some(*index), members)?) {
                    *below = blend(layer.mode, *below, above, layer.opacity);
                }
            } else if let Some(cel) = file.frames[frame].cels.get(index) {
                self.cel(&mut canvas, *index, cel)?;
            }
        }
        Ok(canvas)
    }

    fn color(&self, bytes: &[u8], pixel: usize, layer: &Layer) -> Rgba {
        match bytes.get(pixel * self.file.pixel_bytes..).and_then(|rest| rest.get(..self.file.pixel_bytes)) {
            Some(&[r, g, b, a]) => [r, g, b, a],
            Some(&[value, alpha]) => [value, value, value, alpha],
            Some(&[index]) if layer.is_background || index != self.file.clear_index => self.palette[usize::from(index)],
            _ => [0; 4],
        }
    }

    fn cel(&mut self, canvas: &mut [Rgba], index: usize, cel: &Cel) -> Result<(), String> {
        let (file, layer) = (self.file, &self.file.layers[index]);
        let content = match cel.content {
            Content::Linked(frame) => file.frames.get(frame).and_then(|frame| Some(&frame.cels.get(&index)?.content)),
            _ => Some(&cel.content),
        };
        let opacity = times(cel.opacity.into(), layer.opacity.into()) as u8;
        let mut paint = |width: usize, height: usize, color: &dyn Fn(usize, usize) -> Rgba| {
            let [columns, rows] = [(cel.at[0], width, file.width), (cel.at[1], height, file.height)]
                .map(|(at, size, side)| i64::from(at).max(0)..(i64::from(at) + size as i64).min(side as i64));
            for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                let below = &mut canvas[y as usize * file.width + x as usize];
                let above = color((x - i64::from(cel.at[0])) as usize, (y - i64::from(cel.at[1])) as usize);
                *below = blend(layer.mode, *below, above, opacity);
            }
        };
        match content {
            Some(Content::Image(image)) => {
                let bytes = self.unpack(*image, file.pixel_bytes)?;
                paint(image.width, image.height, &|x, y| self.color(&bytes, y * image.width + x, layer));
            }
            Some(Content::Tiles { tiles, tile_bytes, masks: [number, flip_x, flip_y, flip_diagonal] }) => {
                let map = self.unpack(*tiles, *tile_bytes)?;
                self.spend(file.width, file.height, 1)?;
                let found = layer.tileset.and_then(|id| file.tilesets.get(&id).zip(self.tilesets.get(&id)));
                let Some((tileset, bytes)) = found else { return Ok(()) };
                let (width, height) = (tileset.image.width, tileset.tile_height);
                paint(tiles.width * width, tiles.height * height, &|x, y| {
                    let cell = &map[(y / height * tiles.width + x / width) * tile_bytes..][..*tile_bytes];
                    let tile = cell.iter().rfold(0, |tile, byte| tile << 8 | u32::from(*byte));
                    let x = if tile & flip_x == 0 { x % width } else { width - 1 - x % width };
                    let y = if tile & flip_y == 0 { y % height } else { height - 1 - y % height };
                    let (x, y) = if tile & flip_diagonal == 0 { (x, y) } else { (y, x) };
                    let row = ((tile & number) as usize).saturating_mul(height).saturating_add(y);
                    let shows = tileset.empty != Some(tile & number) && x < width && y < height;
                    if shows && row < tileset.image.height { self.color(bytes, row * width + x, layer) } else { [0; 4] }
                });
            }
            Some(Content::Linked(_)) | None => return Err("a cel is linked to one that is not there".to_owned()),
        }
        Ok(())
    }
}
