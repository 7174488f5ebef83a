//! A file that a user names: on the disk, in memory, gzipped or in a zip archive, with the files beside it.
//!
//! Nothing is unpacked until it is read, and then only into memory. Errors do not name the file; the caller does.

mod archive;
mod stream;

use std::io::{Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flate2::read::MultiGzDecoder;
use gridcleave::Control;

use super::Budget;
use super::source::Source;
use crate::support::text::{decode, quoted};
use crate::support::{Error, Result, read_all, read_sized};
use archive::{Archive, Entry};
pub(crate) use stream::Bytes;
use stream::Stream;

/// The most that an archive or a gzipped file may unpack to.
const MOST_UNPACKED: u64 = 2 << 30;
/// How many bytes tell what a file is.
const START: u64 = 64 << 10;
/// The limit on a `.prj`, a `.cpg` and a world file.
pub(crate) const SMALL_FILE: u64 = 64 << 10;

/// The extensions of the files that are read with a file, in place of its own.
const COMPANIONS: [&str; 10] = ["prj", "shx", "dbf", "cpg", "hdr", "gri", "wld", "tfw", "tifw", "pgw"];

#[derive(Clone)]
pub(crate) struct File<'a> {
    /// Its path on the disk or in its archive, without any `.gz`. Bytes that were given have none.
    name: PathBuf,
    /// What followed a `#`: the layer, variable or sheet that is wanted.
    part: Option<String>,
    body: Body<'a>,
    is_gzipped: bool,
    /// What it says that it unpacks to.
    length: u64,
    /// Where the files beside it are, if not on the disk.
    archive: Option<Arc<Archive<'a>>>,
    is_workbook: bool,
}

#[derive(Clone)]
enum Body<'a> {
    Disk(PathBuf),
    Memory(Bytes<'a>),
    Entry(Arc<Archive<'a>>, Entry),
}

/// Whether a name is that of a file, or of a part of one, as in `FILE#LAYER`.
pub(crate) fn exists(name: &Path) -> bool {
    split(name).0.exists()
}

/// The files on the disk that are read for a name: its own, and those beside it.
pub(crate) fn files_read(name: &Path) -> Vec<PathBuf> {
    let path = split(name).0;
    let spellings = COMPANIONS.iter().flat_map(|end| [end.to_string(), end.to_uppercase()]);
    let beside = spellings.map(|end| path.with_extension(end)).filter(|other| other != path && other.is_file());
    std::iter::once(path.to_owned()).chain(beside).collect()
}

/// The file and its part. The longest start that exists is the file.
fn split(name: &Path) -> (&Path, Option<&str>) {
    let text = name.to_str().filter(|_| !name.exists()).unwrap_or_default();
    let mut readings = text.rmatch_indices('#').map(|(at, _)| (Path::new(&text[..at]), Some(&text[at + 1..])));
    readings.find(|(path, _)| path.is_file()).unwrap_or((name, None))
}

fn extension(name: &Path) -> String {
    name.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn too_much_unpacked() -> Error {
    Error::new(format!("it unpacks to more than the limit of {} GiB; unpack it first", MOST_UNPACKED >> 30))
}

impl<'a> File<'a> {
    /// The file of this name, or what it holds if it is an archive: one file, or several tiles.
    pub(crate) fn open(name: &Path, control: &Control) -> Result<Vec<Self>> {
        let (path, part) = split(name);
        let facts = path.metadata().map_err(Error::system)?;
        if facts.is_dir() {
            let cure = "name a file in it, or convert a geodatabase or an ArcInfo grid with ogr2ogr or gdal_translate";
            return Err(Error::system(std::io::ErrorKind::IsADirectory.into()).and(format!("; {cure}")));
        }
        // A pipe can be read only once, and does not tell its length.
        let file = if facts.is_file() && facts.len() > 0 {
            Self::new(path.into(), Body::Disk(path.into()), facts.len())
        } else {
            let bytes = read_all(std::fs::File::open(path).map_err(Error::system)?, control)?;
            let length = bytes.len() as u64;
            Self::new(path.into(), Body::Memory(bytes.into()), length)
        };
        Self { part: part.map(String::from), ..file }.contents(Budget::of(control))
    }

    /// As [`File::open`], for the content of a file.
    pub(crate) fn of_bytes(bytes: &'a [u8], control: &Control) -> Result<Vec<Self>> {
        Self::new(PathBuf::new(), Body::Memory(Bytes::Borrowed(bytes)), bytes.len() as u64)
            .contents(Budget::of(control))
    }

    fn new(name: PathBuf, body: Body<'a>, length: u64) -> Self {
        Self { name, part: None, body, is_gzipped: false, length, archive: None, is_workbook: false }
    }

    fn of_entry(archive: &Arc<Archive<'a>>, entry: &Entry) -> Self {
        let body = Body::Entry(archive.clone(), entry.clone());
        Self { archive: Some(archive.clone()), ..Self::new(entry.name.clone(), body, entry.length) }
    }

    fn contents(mut self, budget: Budget<'_>) -> Result<Vec<Self>> {
        match self.first(4)?[..] {
            [0x1f, 0x8b, ..] => return Ok(vec![self.gunzipped()?]),
            [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6] => {}
            _ => return Ok(vec![self]),
        }
        let archive = Arc::new(Archive::open(self.stream(budget)?, self.length, budget)?);
        if archive.is_workbook() {
            return Ok(vec![Self { is_workbook: true, ..self }]);
        }
        let named = self.part.as_deref().map(|part| archive.named(part)).transpose()?.flatten();
        self.part.take_if(|_| named.is_some());
        let entries = named.map_or_else(|| archive.content(), |entry| Ok(vec![entry]))?;
        let member = |entry: &Entry| Self {
            part: self.part.clone(),
            is_workbook: ["xlsx", "ods"].contains(&&*extension(&entry.name)),
            ..Self::of_entry(&archive, entry)
        };
        Ok(entries.into_iter().map(member).collect())
    }

    /// A gzipped file ends with its length, less any multiple of 4 GiB.
    fn gunzipped(self) -> Result<Self> {
        let (mut stream, mut stated) = (self.stream(Budget::of(&Control::default()))?, [0; 4]);
        stream.seek(SeekFrom::End(-4)).and_then(|_| stream.read_exact(&mut stated)).map_err(Error::system)?;
        let length = u64::from(u32::from_le_bytes(stated));
        if length > self.length * super::guard::DEFLATE_RATIO {
            return Err(Error::new("the gzipped file is cut off or damaged"));
        } else if length > MOST_UNPACKED {
            return Err(too_much_unpacked());
        }
        let name = if self.extension() == "gz" { self.name.with_extension("") } else { self.name.clone() };
        Ok(Self { name, is_gzipped: true, length, ..self })
    }

    pub(crate) fn name(&self) -> &Path {
        &self.name
    }

    /// In lower case.
    pub(crate) fn extension(&self) -> String {
        extension(&self.name)
    }

    pub(crate) fn is_in_archive(&self) -> bool {
        self.archive.is_some()
    }

    pub(super) fn is_workbook(&self) -> bool {
        self.is_workbook || self.first(4).is_ok_and(|magic| magic == b"\xD0\xCF\x11\xE0")
    }

    pub(super) fn len(&self) -> u64 {
        self.length
    }

    pub(super) fn part(&self) -> Option<&str> {
        self.part.as_deref()
    }

    /// For a format that has no layers, variables or sheets.
    pub(super) fn check_no_part(&self) -> Result<()> {
        match self.part() {
            Some(part) => Err(Error::new(format!("it has no layer, variable, sheet or file {}", quoted(part)))),
            None => Ok(()),
        }
    }

    /// Its path, if its very bytes are on the disk.
    pub(super) fn on_disk(&self) -> Option<&Path> {
        if let (Body::Disk(path), false) = (&self.body, self.is_gzipped) { Some(path) } else { None }
    }

    /// The memory that it holds.
    pub(crate) fn held(&self) -> u64 {
        if let Body::Memory(bytes) = &self.body { bytes.len() as u64 } else { 0 }
    }

    fn read<T>(&self, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        let unpacked = |stored: &mut dyn Read| {
            if self.is_gzipped { read(&mut MultiGzDecoder::new(stored).take(MOST_UNPACKED + 1)) } else { read(stored) }
        };
        match &self.body {
            Body::Disk(path) => unpacked(&mut std::fs::File::open(path).map_err(Error::system)?),
            Body::Memory(bytes) => unpacked(&mut &bytes[..]),
            Body::Entry(archive, entry) => archive.read(entry, unpacked),
        }
    }

    fn first(&self, count: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(count.min(self.length) as usize + 1);
        self.read(|stream| stream.take(count).read_to_end(&mut bytes).map_err(Error::system))?;
        Ok(bytes)
    }

    /// As many of its first bytes as tell what it is.
    pub(crate) fn start(&self) -> Result<Vec<u8>> {
        self.first(START)
    }

    /// Its whole content, unpacked. This checks the memory for it, so the budget must not count it already.
    pub(crate) fn bytes(&self, budget: Budget<'_>) -> Result<Bytes<'a>> {
        if let (Body::Memory(bytes), false) = (&self.body, self.is_gzipped) {
            return budget.check(self.length).map(|()| bytes.clone());
        }
        let bytes = self.read(|stream| read_sized(stream, self.length, &budget.holding(self.held()).rest()))?;
        if self.is_gzipped && bytes.len() as u64 > MOST_UNPACKED { Err(too_much_unpacked()) } else { Ok(bytes.into()) }
    }

    /// The same file with nothing left to unpack, so that any stretch of it can be read.
    pub(super) fn unpacked(self, budget: Budget<'_>) -> Result<Self> {
        if self.on_disk().is_some() {
            return Ok(self);
        }
        let bytes = self.bytes(budget)?;
        Ok(Self { length: bytes.len() as u64, body: Body::Memory(bytes), is_gzipped: false, ..self })
    }

    /// The stretches of a file that is [unpacked](File::unpacked).
    pub(super) fn source(&self) -> Result<Source<'_>> {
        if let Body::Memory(bytes) = &self.body { Ok(Source::Memory(bytes)) } else { Source::open(&self.name) }
    }

    fn stream(&self, budget: Budget<'_>) -> Result<Stream<'a>> {
        match self.on_disk() {
            Some(path) => Ok(Stream::Disk(path.into(), None)),
            None => Ok(Stream::Memory(Cursor::new(self.bytes(budget)?))),
        }
    }

    /// What a workbook's parts unpack to. They are unpacked to see that they keep to it, since its reader does not.
    pub(super) fn workbook_length(&self, most: u64, budget: Budget<'_>) -> Result<u64> {
        if !self.is_workbook {
            return Ok(self.length);
        }
        let archive = Archive::open(self.stream(budget)?, self.length, budget)?;
        for entry in archive.entries().filter(|_| archive.unpacked_length() <= most) {
            archive.read(entry, |part| std::io::copy(part, &mut std::io::sink()).map_err(Error::system))?;
        }
        Ok(archive.unpacked_length())
    }

    /// Parses a file of text that has no reason to be longer than `limit` bytes. An error names the file.
    pub(crate) fn parse<T>(&self, limit: u64, budget: Budget<'_>, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let read = || {
            if self.length > limit {
                let fault =
                    format!("it has {} bytes, above the limit of {} KiB for its kind", self.length, limit >> 10);
                return Err(Error::new(fault + "; replace or remove it"));
            }
            budget.check(4 * self.length)?;
            parse(&decode(&self.bytes(budget)?)?)
        };
        read().map_err(|error| error.within(self.name()))
    }

    /// The file beside it that has this extension in place of its own.
    pub(crate) fn beside(&self, extension: &str) -> Option<Self> {
        self.sibling(extension, |extension| self.name.with_extension(extension))
    }

    /// The file beside it that has this extension after its own.
    pub(crate) fn appended(&self, extension: &str) -> Option<Self> {
        self.sibling(extension, |extension| [self.name.as_os_str(), extension.as_ref()].join(".".as_ref()).into())
    }

    fn sibling(&self, extension: &str, name: impl Fn(&str) -> PathBuf) -> Option<Self> {
        self.name.file_name()?;
        let mut names =
            [name(extension), name(&extension.to_uppercase())].into_iter().filter(|name| *name != self.name);
        names.find_map(|name| match &self.archive {
            Some(archive) => archive.find(&name).map(|entry| Self::of_entry(archive, entry)),
            None => {
                let length = name.metadata().ok().filter(|facts| facts.is_file())?.len();
                Some(Self::new(name.clone(), Body::Disk(name), length))
            }
        })
    }
}
