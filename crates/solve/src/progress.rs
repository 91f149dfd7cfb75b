//! The one line on a terminal that says what a long run is doing.

use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use solve_api::Progress;

use crate::signals;

/// Work that ends sooner than this shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

struct Activity {
    began: Instant,
    text: String,
    /// Whether the time so far is added to the text, which says nothing else that changes.
    is_timed: bool,
    /// How much is done, and of how much.
    share: Option<(u64, u64)>,
    bar: Option<ProgressBar>,
}

static ACTIVITY: Mutex<Option<Activity>> = Mutex::new(None);

/// Whether anything is drawn. Only a terminal pays for the thread that draws it.
static DRAWN: LazyLock<bool> =
    LazyLock::new(|| io::stderr().is_terminal() && solve_runtime::threads::spawn(keep_drawing));

fn activity() -> MutexGuard<'static, Option<Activity>> {
    ACTIVITY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hears what the library is doing.
pub(crate) fn hear(progress: &Progress) {
    match *progress {
        Progress::Done => {
            clear();
            signals::allow_grace(false);
        }
        Progress::Searching { .. } => {
            signals::allow_grace(true);
            show(progress, None);
        }
        Progress::Building { done, total, .. } => {
            signals::allow_grace(true);
            show(progress, Some((done, total)));
        }
        _ => show(progress, None),
    }
}

/// Says what is going on, until the next report or [`clear`].
fn show(progress: &Progress, share: Option<(u64, u64)>) {
    if *DRAWN {
        let (text, is_timed) = (progress.to_string(), matches!(progress, Progress::Working { .. }));
        let mut current = activity();
        let (began, bar) = current.take().map_or((Instant::now(), None), |a| (a.began, a.bar));
        *current = Some(Activity { began, text, is_timed, share, bar });
    }
}

pub(crate) fn clear() {
    if let Some(bar) = activity().take().and_then(|activity| activity.bar) {
        bar.finish_and_clear();
    }
}

/// Takes the line off the screen while `print` writes there.
pub(crate) fn hidden<T>(print: impl FnOnce() -> T) -> T {
    let bar: Option<ProgressBar> = activity().as_ref().and_then(|activity| activity.bar.clone());
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn keep_drawing() {
    loop {
        thread::sleep(TICK);
        if let Some(activity) = activity().as_mut().filter(|a| a.began.elapsed() >= DELAY) {
            activity.draw();
        }
    }
}

impl Activity {
    fn draw(&mut self) {
        let template: &str = match self.share {
            Some(_) => "{spinner} {msg} {wide_bar} {percent}%",
            None => "{spinner} {wide_msg}",
        };
        let (done, total) = self.share.unwrap_or_default();
        let bar: &ProgressBar = self.bar.get_or_insert_with(ProgressBar::new_spinner);
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        bar.set_message(match self.is_timed {
            true => format!("{} ({} s)", self.text, self.began.elapsed().as_secs()),
            false => self.text.clone(),
        });
    }
}
