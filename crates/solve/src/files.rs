//! Files that are written whole or not at all, and never over an input.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use anyhow::{Context, Error, bail, ensure};
use same_file::Handle;
use solve_api::maze::picture_named_by;
use solve_api::printable_name;
use tempfile::TempPath;

/// A file under a temporary name, beside where it will go.
struct Pending {
    /// The name that was asked for.
    series: PathBuf,
    file: TempPath,
    whole: bool,
    /// Those of any new file. Until it is published, only its owner may read it.
    usual: Permissions,
}

/// They are kept here so that every way out of the program can [`settle`] them.
static PENDING: Mutex<Vec<Pending>> = Mutex::new(Vec::new());

fn pending() -> MutexGuard<'static, Vec<Pending>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives each finished file its plain name, as no second case has come, and removes the rest.
/// No other file can be begun after this.
pub(crate) fn settle() -> Result<(), Error> {
    settle_all(pending())
}

/// [`settle`], for a thread that may have been stopped in the middle of this module.
pub(crate) fn settle_if_free() -> Result<(), Error> {
    match PENDING.try_lock() {
        Ok(pending) => settle_all(pending),
        Err(TryLockError::Poisoned(pending)) => settle_all(pending.into_inner()),
        Err(TryLockError::WouldBlock) => Ok(()),
    }
}

fn settle_all(mut pending: MutexGuard<Vec<Pending>>) -> Result<(), Error> {
    let settled = pending.drain(..).filter(|file| file.whole).try_for_each(|file| {
        let path = file.series.clone();
        file.publish(&path)
    });
    std::mem::forget(pending);
    settled
}

/// Refuses two results that would be written to one file.
pub(crate) fn ensure_distinct<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result<(), Error> {
    let mut taken = Vec::new();
    for path in paths {
        let whole = resolved(path);
        let whole = resolved(&Path::new(".").join(folder_of(&whole)))
            .join(whole.file_name().unwrap_or_default());
        ensure!(
            !taken.contains(&whole),
            "two results cannot both be written to {}",
            printable_name(path)
        );
        taken.push(whole);
    }
    Ok(())
}

/// A file for each case: `route.svg` for a lone case, else `route-1.svg`, `route-2.svg` and so on.
pub(crate) struct Series {
    path: PathBuf,
    inputs: Vec<PathBuf>,
    written: u64,
    usual: Permissions,
}

impl Series {
    /// Refuses at once, before any search, a path that cannot be written. Among the `inputs`, `-`
    /// is standard input.
    pub(crate) fn new(path: &Path, inputs: &[PathBuf]) -> Result<Self, Error> {
        let named = inputs.iter().filter_map(|input| {
            let path = Some(input.as_path()).filter(|&input| input != "-");
            picture_named_by(opened(input)?.as_file(), path)
        });
        let inputs: Vec<PathBuf> = named.chain(inputs.iter().cloned()).collect();
        vet(path, &inputs)?;
        // Holding the list keeps a signal from ending the program while the trial file exists.
        let _pending = pending();
        let trial = temporary().make_in(folder_of(path), |path| File::create_new(path));
        let usual = trial.and_then(|trial| trial.as_file().metadata());
        let usual = usual.with_context(|| cannot_write(path))?.permissions();
        Ok(Self { path: path.to_owned(), inputs, written: 0, usual })
    }

    /// Writes the next case's file. The first waits for its name until it is known whether there
    /// is a second.
    pub(crate) fn write(
        &mut self,
        contents: impl FnOnce(&mut BufWriter<File>) -> Result<(), solve_api::Error>,
    ) -> Result<(), Error> {
        if self.written == 1 {
            self.publish_latest()?;
        }
        let fill = || -> Result<(), Error> {
            let mut out = BufWriter::with_capacity(256 << 10, self.begin()?);
            contents(&mut out)?;
            Ok(out.flush()?)
        };
        fill().with_context(|| cannot_write(&self.path))?;
        pending().iter_mut().filter(|d| d.series == self.path).for_each(|d| d.whole = true);
        self.written += 1;
        if self.written > 1 { self.publish_latest() } else { Ok(()) }
    }

    /// What the files are called, if that is not what was asked for.
    pub(crate) fn renaming(&self) -> Option<String> {
        let [first, last] = [1, self.written].map(|case| printable_name(&self.numbered(case)));
        (self.written > 1).then(|| format!("wrote a file for each case, {first} to {last}"))
    }

    fn begin(&self) -> io::Result<File> {
        let mut pending = pending();
        let (out, file) = temporary().tempfile_in(folder_of(&self.path))?.into_parts();
        let (series, usual) = (self.path.clone(), self.usual.clone());
        pending.push(Pending { series, file, whole: false, usual });
        Ok(out)
    }

    fn publish_latest(&self) -> Result<(), Error> {
        let path = self.numbered(self.written);
        let mut pending = pending();
        let mut latest = pending.extract_if(.., |file| file.series == self.path);
        latest.try_for_each(|file| vet(&path, &self.inputs).and_then(|()| file.publish(&path)))
    }

    fn numbered(&self, case: u64) -> PathBuf {
        let mut name: OsString = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{case}."));
        name.push(self.path.extension().unwrap_or_default());
        self.path.with_file_name(name)
    }
}

fn vet(path: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    let Ok(existing) = fs::metadata(path) else { return Ok(()) };
    ensure!(existing.is_file(), "{}: it is not a plain file", cannot_write(path));
    ensure!(!existing.permissions().readonly(), "{}: it is read-only", cannot_write(path));
    let target = Handle::from_path(path).with_context(|| cannot_write(path))?;
    if inputs.iter().filter_map(|input| opened(input)).any(|input| input == target) {
        let name = printable_name(path);
        bail!("will not write over {name}, which is an input; choose another name");
    }
    Ok(())
}

fn opened(input: &Path) -> Option<Handle> {
    match input == "-" {
        true => Handle::stdin().ok(),
        // Opening a named pipe would wait for its writer.
        false => input.is_file().then(|| Handle::from_path(input))?.ok(),
    }
}

/// Where a symbolic link leads, so that the link is kept.
fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn folder_of(path: &Path) -> PathBuf {
    resolved(path).parent().unwrap_or(Path::new(".")).to_owned()
}

fn temporary() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".solve-");
    builder
}

impl Pending {
    /// A file that is written over keeps its permissions and, if that is allowed, its owner.
    fn publish(self, path: &Path) -> Result<(), Error> {
        let path = resolved(path);
        let old = fs::metadata(&path).ok();
        #[cfg(unix)]
        if let Some(old) = &old {
            use std::os::unix::fs::{MetadataExt, chown};
            let _ = chown(&self.file, Some(old.uid()), Some(old.gid()));
        }
        // Some file systems have no permissions to set.
        let _ = fs::set_permissions(&self.file, old.map_or(self.usual, |old| old.permissions()));
        let published = self.file.persist(&path).map_err(|failure| failure.error);
        published.with_context(|| cannot_write(&path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", printable_name(path))
}
