//! Small pictures of levels. They are drawn by a job, only for levels in view and only as fine as the
//! zoom needs, and are kept until the level or the art changes.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_engine::jobs::Job;
use barrow_engine::shared::Shared;
use barrow_project::{Level, Manifest, Project, Shot, ShotSize};
use barrow_tiles::Art;
use egui::{ColorImage, Context, Pos2, Rect, TextureFilter, TextureHandle, TextureOptions, emath::RectTransform};

use super::layout::{CARD, Card};
use crate::Cx;
use crate::canvas::to_rect;

/// A job hands over what it has after this long, so that pictures appear steadily and follow the view.
const SLICE: Duration = Duration::from_millis(40);
/// Past this many pixels in all, 64 MB, the pictures that are out of view are dropped.
const MOST_PIXELS: usize = 16 << 20;

/// What a picture is made of.
#[derive(Clone)]
struct Source {
    level: Shared<Level>,
    art: Art,
    /// It has the colours of terrain, and the sprites of items and monsters.
    manifest: Shared<Manifest>,
    /// The longest side that was asked for.
    side: u32,
}

struct Thumbnail {
    source: Source,
    /// The texture, and the level's pixels that it shows.
    picture: Option<(TextureHandle, Rect)>,
}

type Drawn = Vec<(Id, Source, Option<(ColorImage, Rect)>)>;

#[derive(Default)]
pub(super) struct Thumbnails {
    kept: BTreeMap<Id, Thumbnail>,
    job: Option<Job<(), Drawn>>,
    /// The job failed, and would only fail again.
    failed_at: Option<u64>,
    pub made: usize,
}

fn draw(project: &Project, wanted: Vec<(Id, Source)>) -> Drawn {
    let (began, mut drawn) = (Instant::now(), Vec::new());
    for (id, source) in wanted {
        let shot = project.shot(&source.level, &source.art, ShotSize::Within(source.side), true).ok();
        let image = |Shot { picture, frame, .. }| {
            (
                ColorImage::from_rgba_unmultiplied(
                    [picture.width() as usize, picture.height() as usize],
                    picture.rgba(),
                ),
                to_rect(frame),
            )
        };
        drawn.push((id, source, shot.filter(|shot| !shot.frame.is_empty()).map(image)));
        if began.elapsed() > SLICE {
            break;
        }
    }
    drawn
}

impl Thumbnail {
    fn serves(&mut self, wanted: &Source) -> bool {
        let own = &mut self.source;
        let is_whole = self.picture.as_ref().is_none_or(|(_, frame)| frame.size().max_elem() <= own.side as f32);
        let serves = (own.side >= wanted.side || is_whole)
            && own.art.is_same(&wanted.art)
            && own.level == wanted.level
            && own.manifest == wanted.manifest;
        // Each check makes a generated level anew. With the new copy, the next comparison is of addresses.
        if serves {
            (own.level, own.manifest) = (wanted.level.clone(), wanted.manifest.clone());
        }
        serves
    }
}

impl Thumbnails {
    /// Takes what has been drawn, and asks for what `shown` still lacks. `scale` is pixels to a unit of the world.
    pub fn follow(&mut self, ctx: &Context, cx: &mut Cx, shown: &[&Card], scale: f32) {
        if let Some(((), answer)) = self.job.as_mut().and_then(|job| job.poll().then(|| job.take()).flatten()) {
            (self.job, self.failed_at) = (None, answer.is_err().then_some(cx.revision));
            self.keep(ctx, cx.project, answer.unwrap_or_default(), shown);
        }
        if self.job.is_none() && self.failed_at != Some(cx.revision) {
            let side = ((CARD.x * scale) as u32).clamp(32, 2048).next_power_of_two();
            let source = |card: &Card| Source {
                level: card.level.clone(),
                art: cx.art.clone(),
                manifest: cx.project.manifest.clone(),
                side,
            };
            let mut wanted: Vec<_> = shown.iter().map(|card| (card.id.clone(), source(card))).collect();
            wanted.retain(|(id, source)| !self.kept.get_mut(id).is_some_and(|kept| kept.serves(source)));
            // A blank card is worse than a coarse one.
            wanted.sort_by_key(|(id, _)| self.kept.contains_key(id));
            if !wanted.is_empty() {
                let project = cx.project.clone();
                self.job.insert(Job::new(cx.host.waker.clone())).ask((), move |_| draw(&project, wanted));
            }
        }
        if self.job.is_some() {
            cx.report_busy();
        }
    }

    fn keep(&mut self, ctx: &Context, project: &Project, drawn: Drawn, shown: &[&Card]) {
        let options = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
        self.made += drawn.len();
        for (id, source, picture) in drawn {
            let picture = picture.map(|(image, frame)| (ctx.load_texture("thumbnail", image, options), frame));
            self.kept.insert(id, Thumbnail { source, picture });
        }
        self.kept.retain(|id, _| project.levels.contains_key(id));
        let sizes = self.kept.values().filter_map(|kept| Some(kept.picture.as_ref()?.0.size()));
        if sizes.map(|[w, h]| w * h).sum::<usize>() > MOST_PIXELS {
            let shown: BTreeSet<_> = shown.iter().map(|card| &card.id).collect();
            self.kept.retain(|id, _| shown.contains(id));
        }
    }

    /// A level's texture, with its place in the world.
    pub fn picture(&self, card: &Card) -> Option<(&TextureHandle, Rect)> {
        let (texture, frame) = self.kept.get(&card.id)?.picture.as_ref()?;
        Some((texture, card.picture(frame.size())))
    }

    /// Where a cell of a level lies in the world.
    pub fn spot(&self, card: &Card, at: Cell) -> Pos2 {
        let drawn = self.kept.get(&card.id).and_then(|kept| Some(kept.picture.as_ref()?.1));
        let frame = drawn.unwrap_or_else(|| to_rect(card.level.grid.bounds(card.level.terrain.rect())));
        if !frame.is_positive() {
            return card.rect.center();
        }
        RectTransform::from_to(frame, card.picture(frame.size()))
            .transform_pos_clamped(card.level.grid.cell_rect(at).centre().into())
    }
}
