//! Finds, reads and writes a project's files.

use std::io::Write;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use mopsus_logic::reading::Files;
use mopsus_syntax::{Diagnostic, Source, closest};

use crate::testing::library_file;

/// A relative path is looked for in the project's folder, and then in the working one, where Jason looks.
#[derive(Clone, Debug)]
pub(crate) struct ProjectFiles {
    pub folder: PathBuf,
    /// `aslSourcePath`
    pub source_paths: Vec<String>,
    /// What has been read for the project and for all its runs, each with its path from the folder.
    pub read: Arc<Mutex<Vec<(String, &'static Source)>>>,
}

/// `url` is how programs will see the path.
pub(crate) fn read(path: &Path, url: &str) -> Result<&'static Source, Box<Diagnostic>> {
    let name = path
        .strip_prefix(".")
        .ok()
        .filter(|rest| rest.file_name().is_some())
        .unwrap_or(path)
        .display()
        .to_string();
    match std::fs::read(path) {
        Ok(bytes) if bytes.len() < 1 << 30 => Ok(Source::new(&name, &format!("file:{url}"), &bytes)),
        Ok(_) => Err(Diagnostic::error(format!("{name} is too large to be a source")).into()),
        Err(error) => Err(Diagnostic::error(format!("cannot read {name}: {error}")).into()),
    }
}

/// For a file that may be outside the project's folder. What it includes is found beside it.
pub(crate) fn read_anywhere(path: &Path) -> Result<&'static Source, Box<Diagnostic>> {
    read(path, &std::path::absolute(path).unwrap_or_default().display().to_string().replace('\\', "/"))
}

/// The files in and below `folder`, sorted.
pub(crate) fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_map(Result::ok);
    entries.filter(|entry| entry.path().is_file()).map(walkdir::DirEntry::into_path)
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl ProjectFiles {
    pub fn in_folder(folder: &Path) -> ProjectFiles {
        ProjectFiles { folder: folder.to_owned(), source_paths: Vec::new(), read: Arc::default() }
    }

    pub fn note(&self, source: &'static Source) -> &'static Source {
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        if source.url.starts_with("file:") && read.iter().all(|(_, known)| !std::ptr::eq(*known, source)) {
            let [file, folder] = [Path::new(&source.name), &self.folder]
                .map(|path| std::path::absolute(path).unwrap_or(path.into()));
            let path = pathdiff::diff_paths(&file, folder).unwrap_or(file);
            read.push((path.display().to_string().replace('\\', "/"), source));
        }
        source
    }

    fn locate(&self, path: &str) -> Option<PathBuf> {
        [self.folder.join(path), PathBuf::from(path)].into_iter().find(|found| found.exists())
    }

    fn not_found(&self, path: &str) -> Box<Diagnostic> {
        let error = Diagnostic::error(format!("there is no file `{path}`"));
        if path.starts_with('$') || path.contains(":/") {
            return error.hint("of packages and addresses, Mopsus has only `$jasonJar/test/jason/inc/`; copy the file into the project").into();
        }
        let relative =
            |file: PathBuf| file.strip_prefix(&self.folder).ok().map(|file| file.display().to_string());
        let known: Vec<String> = files_below(&self.folder).take(2000).filter_map(relative).collect();
        let elsewhere = known.iter().map(String::as_str).find(|known| known.ends_with(&format!("/{path}")));
        error
            .hint(match (elsewhere, closest(path, known.iter().map(String::as_str))) {
                (Some(found), _) => {
                    format!("there is `{found}`: name that, or add its folder to `aslSourcePath`")
                }
                (_, Some(meant)) => format!("did you mean `{meant}`?"),
                _ => format!("it is looked for in `{}`, and in each `aslSourcePath`", self.folder.display()),
            })
            .into()
    }

    /// Writes a file whole, or not at all, and only inside the project's folder.
    pub fn write(&self, file: &str, text: &str) -> std::io::Result<()> {
        let path = self.folder.join(file);
        let folder = folder_of(&path).canonicalize()?;
        let names_file = matches!(path.components().next_back(), Some(Component::Normal(_)));
        if !names_file || !folder.starts_with(self.folder.canonicalize()?) {
            return Err(std::io::Error::other("it is outside the project's folder"));
        }
        write_whole(&path, text.as_bytes())
    }
}

/// Replaces a file in one step, so that no reader ever sees part of it.
pub fn write_whole(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(folder_of(path), create)?;
    file.write_all(bytes)?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

impl Files for ProjectFiles {
    fn source(&self, path: &str, includer: Option<&Source>) -> Result<&'static Source, Box<Diagnostic>> {
        let path = &*path.replace('\\', "/");
        let path = path.strip_prefix("file:").unwrap_or(path);
        if let Some(packaged) =
            ["$jasonJar/", "$jason/"].iter().find_map(|package| path.strip_prefix(package))
        {
            return packaged
                .strip_prefix("test/jason/inc/")
                .and_then(library_file)
                .ok_or_else(|| self.not_found(path));
        }
        let beside =
            includer.and_then(|includer| Some(includer.url.strip_prefix("file:")?.rsplit_once('/')?.0));
        let folders = self.source_paths.iter().map(|folder| folder.trim_end_matches('/')).chain(beside);
        let places = [path.to_owned()].into_iter().chain(folders.map(|folder| format!("{folder}/{path}")));
        let located = |url: String| Some((self.locate(&url).filter(|found| found.is_file())?, url));
        match places.into_iter().find_map(located) {
            Some((file, url)) => read(&file, &url).map(|source| self.note(source)),
            None => library_file(path).ok_or_else(|| self.not_found(path)),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Some(found) = self.locate(folder) else { return Vec::new() };
        let spelled = |file: PathBuf| {
            let rest = file.strip_prefix(&found).ok()?.to_str()?.replace('\\', "/");
            Some(format!("{}/{rest}", folder.trim_end_matches('/')))
        };
        files_below(&found).filter_map(spelled).collect()
    }
}
