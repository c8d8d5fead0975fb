//! The thread that writes unsaved work and earlier versions to the attic, so that no frame waits for them.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use barrow_engine::text;
use barrow_project::attic::{Attic, Bundle, Kept, Texts};
use barrow_project::{DocId, Document};

use crate::Host;

/// The least time between two writes of unsaved work.
const PAUSE: Duration = Duration::from_secs(1);

pub(super) enum Keep {
    /// All that is unsaved now.
    Unsaved(BTreeMap<DocId, Option<Document>>),
    /// What a save has replaced.
    Replaced(Texts),
    /// What was never saved, and is left.
    Aside(Vec<(DocId, Option<Document>)>),
    PutAside(Bundle),
    /// The designer has left the project, and was asked about what is unsaved.
    End,
}

/// When it is dropped, it writes at once all that it was sent.
pub(super) struct Keeper {
    pub attic: Attic,
    /// Sending on the second, or dropping it, cuts the pause short.
    senders: Option<(Sender<Keep>, Sender<()>)>,
    pub faults: Receiver<String>,
    thread: Option<JoinHandle<()>>,
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

impl Keeper {
    pub fn new(host: &Host, root: &Path) -> Self {
        let ((sender, orders), (alive, pause), (complain, faults)) = (channel(), channel::<()>(), channel());
        let (attic, waker) = (Attic::of(&host.data, root), host.waker.clone());
        let (mut draft, its_attic) = (Some(attic.draft(now())), attic.clone());
        let mut obey = move |order| match order {
            Keep::Unsaved(unsaved) => draft.as_mut().map_or(Ok(()), |draft| draft.hold(unsaved)),
            Keep::Replaced(texts) => its_attic.keep(Kept::Replaced, now(), &texts).map_err(|error| error.to_string()),
            Keep::Aside(documents) => {
                let text = |document: Option<Document>| Some(text::write(&document?).ok()?.into());
                let texts = documents.into_iter().map(|(doc, document)| (doc, text(document))).collect();
                its_attic.keep(Kept::Aside, now(), &texts).map_err(|error| error.to_string())
            }
            Keep::PutAside(left) => its_attic.put_aside(&left).map_err(|error| error.to_string()),
            Keep::End => draft.take().map_or(Ok(()), |draft| draft.end().map_err(|error| error.to_string())),
        };
        let work = move || {
            let mut is_failing = false;
            while let Ok(first) = orders.recv() {
                pause.try_iter().for_each(drop);
                let mut waiting = std::iter::once(first).chain(orders.try_iter()).collect::<Vec<_>>();
                // Of several in a row, the last stands for all.
                waiting.reverse();
                waiting.dedup_by(|a, b| matches!((a, b), (Keep::Unsaved(_), Keep::Unsaved(_) | Keep::End)));
                let fault = waiting.into_iter().rev().filter_map(|order| obey(order).err()).last();
                let was_failing = std::mem::replace(&mut is_failing, fault.is_some());
                if let Some(fault) = fault.filter(|_| !was_failing) {
                    let _ = complain.send(fault);
                    waker();
                }
                let _ = pause.recv_timeout(PAUSE);
            }
        };
        let thread = std::thread::Builder::new().name("attic".into()).stack_size(16 << 20).spawn(work).ok();
        Self { attic, senders: Some((sender, alive)), faults, thread }
    }

    pub fn send(&self, order: Keep) {
        let Some((sender, hurry)) = &self.senders else { return };
        let can_wait = matches!(&order, Keep::Unsaved(unsaved) if !unsaved.is_empty());
        let _ = (sender.send(order), (!can_wait).then(|| hurry.send(())));
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.senders = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
