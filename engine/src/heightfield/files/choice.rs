//! Picks the maps from among the files of a download.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{archive::Packing, store::Store};
use crate::heightfield::formats::{self, esri, foreign, text};
use crate::image::has_image_extension;

const MAPS: &str = "hgt tif tiff asc bil bip bsq flt exr pgm r16 r32 raw";
const ARCHIVES: &str = "zip gz tgz tar";

/// Files that come with maps. Those of text are known by their contents too.
const SIDECARS: &str = "hdr prj xml aux ovr rrd msk stx tfw pgw blw wld vrt gml kml kmz shp shx \
                        dbf sbn sbx cpg gpkg num swb src pdf doc docx xls xlsx htm html db";

/// How ASTER, ALOS and Copernicus end the names of their quality layers, and others their pictures.
const LAYERS: &str = "num msk stk qa edm flm hem wbm ql hs hillshade shade slope aspect";

/// Enough for every signature.
const START_LENGTH: u64 = 1 << 14;

/// Of several files, only those of the first role that occurs are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Map,
    /// A map in a format that is not read.
    Foreign,
    /// It may be a map, or a preview.
    Picture,
    /// A raster that goes with a map.
    Layer,
    Unknown,
    Sidecar,
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|other| other.eq_ignore_ascii_case(word))
}

fn has_extension(path: &Path, extensions: &str) -> bool {
    path.extension().is_some_and(|own| is_among(&own.to_string_lossy(), extensions))
}

pub fn is_named_as_map(path: &Path) -> bool {
    has_extension(path, MAPS)
}

/// The samples that a header describes, if `path` is one and they are there.
pub fn described_by(store: &Store, path: &Path) -> Option<PathBuf> {
    let mut extensions = esri::binary::data_extensions().filter(|_| has_extension(path, "hdr"));
    extensions.find_map(|extension| store.beside(path, extension))
}

/// The maps among the files that were `named` and those that were `found` in a folder or an
/// archive. `notes` gets what was passed over though it might have been a map.
pub fn choose(
    store: &mut Store,
    named: &[PathBuf],
    found: &[PathBuf],
    notes: &mut Vec<String>,
) -> Vec<PathBuf> {
    let mut seen = BTreeSet::new();
    let mut files = Vec::new();
    for (index, path) in named.iter().chain(found).enumerate() {
        let is_named = index < named.len();
        let path = described_by(store, path).filter(|_| is_named).unwrap_or_else(|| path.clone());
        if seen.insert(path.clone()) {
            files.push((role(store, &path, is_named), path));
        }
    }
    let best = files.iter().map(|(role, _)| *role).min().filter(|best| *best < Role::Sidecar);
    let (chosen, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|(role, _)| Some(*role) == best);
    let mut doubtful = others.iter().filter(|(role, _)| *role < Role::Sidecar);
    if let Some((_, first)) = doubtful.next() {
        let more = Some(doubtful.count()).filter(|count| *count > 0);
        let more = more.map(|count| format!(" and {count} more")).unwrap_or_default();
        notes.push(format!("passed over {}{more}", store.label(first)));
    }
    if best == Some(Role::Unknown) && chosen.len() > 1 {
        return Vec::new();
    }
    chosen.into_iter().map(|(_, path)| path).collect()
}

fn role(store: &mut Store, path: &Path, is_named: bool) -> Role {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let unpacked = if has_extension(path, "gz") { &path.with_extension("") } else { path };
    let stem = unpacked.file_stem().unwrap_or_default().to_string_lossy();
    // macOS adds a `._` file for each one that it packs.
    if (name.starts_with('.') && !is_named) || has_extension(unpacked, SIDECARS) {
        return Role::Sidecar;
    }
    // It may quote a grid's header.
    if stem.to_ascii_lowercase().contains("readme") {
        return Role::Sidecar;
    }
    if stem.rsplit_once(['_', '.', '-']).is_some_and(|(_, last)| is_among(last, LAYERS)) {
        return Role::Layer;
    }
    // Of the pictures, only PNG is much used for heights.
    if is_named_as_map(path)
        || has_extension(path, ARCHIVES)
        || is_named && has_extension(path, "png")
    {
        return Role::Map;
    }
    if has_image_extension(&name) {
        return Role::Picture;
    }
    let is_described = esri::binary::data_extensions().any(|it| has_extension(path, it))
        && store.beside(path, "hdr").is_some();
    match store.start(path, START_LENGTH) {
        // Reading it will tell what is wrong.
        None if is_named => Role::Map,
        None => Role::Unknown,
        Some(head) if is_described || formats::has_signature(&head) => Role::Map,
        Some(head) if Packing::of(&head).is_some() => Role::Map,
        Some(head) if foreign::by_content(&head).or(foreign::by_name(&name)).is_some() => {
            if is_named {
                Role::Map
            } else {
                Role::Foreign
            }
        }
        Some(head) if head.is_empty() || text::is_text(&head) => Role::Sidecar,
        Some(_) if has_extension(path, "txt md") => Role::Sidecar,
        Some(_) => Role::Unknown,
    }
}
