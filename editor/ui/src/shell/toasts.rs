//! Tells the designer of successes and failures, in the corner of the window.

use std::time::Duration;

use egui::{Context, Rect, vec2};
use egui_notify::Anchor;

use crate::widgets::capitalized;

pub(crate) struct Toasts {
    shown: egui_notify::Toasts,
    /// The last that was told.
    pub news: Option<Result<String, String>>,
}

impl Default for Toasts {
    fn default() -> Self {
        Self { shown: egui_notify::Toasts::new().with_anchor(Anchor::BottomRight), news: None }
    }
}

impl Toasts {
    pub fn tell(&mut self, news: Result<String, String>) {
        let news = news.map_err(|why| capitalized(&why));
        // A refused drag would say the same on every frame.
        if self.news.as_ref() != Some(&news) || self.shown.is_empty() {
            let (toast, seconds) = match &news {
                Ok(text) => (self.shown.success(wrapped(text)), 3),
                Err(why) => (self.shown.error(wrapped(why)), 8),
            };
            toast.duration(Duration::from_secs(seconds)).show_progress_bar(false);
        }
        self.news = Some(news);
    }

    /// They stand beside the palette and over the problems, where those have the corner: the next click is often there.
    pub fn show(&mut self, ctx: &Context, [palette, problems]: [Option<Rect>; 2]) {
        let (window, margin) = (ctx.content_rect(), vec2(12.0, 36.0));
        let palette =
            palette.filter(|rect| rect.contains(window.max - 2.0 * margin) && rect.left() > window.center().x);
        let problems =
            problems.filter(|rect| rect.bottom() > window.bottom() - 2.0 * margin.y && rect.top() > window.center().y);
        let up = problems.map_or(0.0, |problems| window.bottom() - problems.top() - margin.y + 8.0);
        let aside = vec2(palette.map_or(0.0, |palette| window.right() - palette.left()), up);
        self.shown = std::mem::take(&mut self.shown).with_margin(margin + aside);
        self.shown.show(ctx);
        // Toasts are only painted, so a screen reader is told apart.
        if let Some(Ok(said) | Err(said)) = self.news.as_ref().filter(|_| !self.shown.is_empty()) {
            ctx.accesskit_node_builder(egui::Id::new("news"), |node| {
                node.set_role(egui::accesskit::Role::Status);
                node.set_live(egui::accesskit::Live::Polite);
                node.set_label(said.as_str());
            });
        }
    }
}

/// Toasts do not wrap their text.
fn wrapped(text: &str) -> String {
    let mut column = 0;
    let word = |word: &str| {
        let length = word.chars().count();
        let breaks = column > 0 && column + length > 64;
        column = if breaks { length } else { column + length };
        format!("{}{word}", if breaks { "\n" } else { "" })
    };
    text.split_inclusive([' ', '/']).map(word).collect()
}
