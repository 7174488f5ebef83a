//! Zip archives, read in place.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::stream::Stream;
use super::{MOST_UNPACKED, extension, too_much_unpacked};
use crate::formats::Budget;
use crate::support::text::listed;
use crate::support::{Error, Result};

const MOST_FILES: usize = 20_000;
/// The most that the list of an archive's files takes in memory, for each of its bytes and in all.
const LISTING: (u64, u64) = (8, 2 << 20);

const RASTERS: &[&str] = &["tif", "tiff", "asc", "hgt", "bil", "bip", "bsq", "flt", "grd", "nc", "npy"];
const SHAPES: &[&str] = &["shp", "gpkg", "geojson", "kml", "gpx"];
/// What is read only where there is no raster and no file of shapes, since it often just goes with one.
const LESSER: [&[&str]; 3] = [&["xlsx", "xls", "ods", "csv", "tsv"], &["png", "pgm", "map", "json"], &["txt"]];

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) name: PathBuf,
    index: usize,
    pub(super) length: u64,
}

pub(super) struct Archive<'a> {
    zip: ZipArchive<Stream<'a>>,
    /// By their names in lower case.
    entries: BTreeMap<String, Entry>,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the zip archive cannot be read: {cause}; unpack it, or pack it again"))
}

fn key(name: &Path) -> String {
    name.to_string_lossy().replace('\\', "/").to_lowercase()
}

impl<'a> Archive<'a> {
    pub(super) fn open(stream: Stream<'a>, length: u64, budget: Budget<'_>) -> Result<Self> {
        budget.check((LISTING.0 * length).min(LISTING.1))?;
        let mut zip = ZipArchive::new(stream).map_err(damaged)?;
        if zip.len() > MOST_FILES {
            return Err(Error::new(format!(
                "it holds {} files, above the limit of {MOST_FILES}; unpack it",
                zip.len()
            )));
        }
        let mut entries = BTreeMap::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(damaged)?;
            let name = PathBuf::from(&*file.name().map_err(damaged)?);
            let is_hidden = key(&name).rsplit('/').next().is_some_and(|last| last.is_empty() || last.starts_with('.'));
            if !is_hidden {
                entries.insert(key(&name), Entry { name, index, length: file.size() });
            }
        }
        let archive = Self { zip: zip.clone(), entries };
        if archive.unpacked_length() > MOST_UNPACKED { Err(too_much_unpacked()) } else { Ok(archive) }
    }

    pub(super) fn unpacked_length(&self) -> u64 {
        self.entries.values().fold(0, |sum, entry| entry.length.saturating_add(sum))
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.entries.values()
    }

    pub(super) fn find(&self, name: &Path) -> Option<&Entry> {
        self.entries.get(&key(name))
    }

    /// Whether it is how a spreadsheet program stores a workbook.
    pub(super) fn is_workbook(&self) -> bool {
        ["xl/workbook.xml", "xl/workbook.bin", "content.xml"].iter().any(|name| self.entries.contains_key(*name))
    }

    /// Unpacks an entry as far as `read` asks, and never beyond its stated length.
    pub(super) fn read<T>(&self, entry: &Entry, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        let mut zip = self.zip.clone();
        let mut stated = zip.by_index(entry.index).map_err(damaged)?.take(entry.length + 1);
        let outcome = read(&mut stated)?;
        if stated.limit() == 0 { Err(damaged("a file in it is longer than it says")) } else { Ok(outcome) }
    }

    /// The entry that a user calls so: by its path, its name, or that without the extension.
    pub(super) fn named(&self, wanted: &str) -> Result<Option<&Entry>> {
        let is = |name: Option<&std::ffi::OsStr>| name.is_some_and(|name| key(name.as_ref()) == wanted.to_lowercase());
        let by_name = self.entries().filter(|entry| is(entry.name.file_name()));
        let by_stem = self.data().into_iter().filter(|entry| is(entry.name.file_stem()));
        match (self.find(wanted.as_ref()), &Vec::from_iter(by_name.chain(by_stem))[..]) {
            (None, several @ [_, _, ..]) => Err(Self::ask_which(several)),
            (exact, others) => Ok(exact.or(others.first().copied())),
        }
    }

    /// What it holds, without the files that only go with that.
    pub(super) fn data(&self) -> Vec<&Entry> {
        let having =
            |ends: &[&str]| Vec::from_iter(self.entries().filter(|entry| ends.contains(&&*extension(&entry.name))));
        let ranks =
            [&[RASTERS, SHAPES].concat()[..]].into_iter().chain(LESSER).map(having).find(|rank| !rank.is_empty());
        ranks.unwrap_or_else(|| self.entries().collect())
    }

    /// Its one file, or else its tiles.
    pub(super) fn content(&self) -> Result<Vec<&Entry>> {
        let data = self.data();
        match data.len() {
            0 => Err(Error::new("the zip archive is empty")),
            1 => Ok(data),
            _ if self.entries.contains_key("word/document.xml") => {
                Err(Error::new("this is a Word document, which is not supported; save its table as CSV"))
            }
            _ if data.iter().all(|entry| RASTERS.contains(&&*extension(&entry.name))) => Ok(data),
            _ => Err(Self::ask_which(&data)),
        }
    }

    pub(super) fn ask_which(entries: &[&Entry]) -> Error {
        let names = listed(entries.iter().map(|entry| entry.name.to_string_lossy()));
        Error::new(format!("the archive holds {names}; pick one by adding #NAME to the archive's name"))
    }
}
