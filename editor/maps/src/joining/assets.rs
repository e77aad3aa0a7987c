//! Finds the place of a texture, a tileset or a prefab in the project.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use levelsmith_model::writing::checksum;
use levelsmith_runtime::Problems;
use levelsmith_runtime::schema::{AssetId, AssetKind};

use super::Joining;
use super::ledger::{Entry, Ledger};
use crate::write::Packed;

impl Joining<'_> {
    /// The asset of `entry`, if it is of `kind` and is still there.
    pub(super) fn asset_of(&self, entry: &Entry, kind: AssetKind) -> Option<AssetId> {
        let asset = AssetId::new(kind, entry.asset.strip_suffix(kind.noun())?.strip_suffix('.')?);
        (self.settled.contains(&asset) || self.project.path_of(&asset).is_some()).then_some(asset)
    }

    /// Adds `packed`, which holds `bytes` by now and comes from the maps `sources`. Gives its name.
    pub(super) fn add_asset(
        &mut self,
        file: &Path,
        packed: &Packed,
        bytes: Arc<[u8]>,
        sources: &BTreeSet<String>,
    ) -> Result<String, Problems> {
        let AssetId { kind, name: called } = &packed.asset;
        let mut entry = Entry {
            called: called.to_string(),
            checksum: checksum(&bytes),
            sources: sources.clone(),
            ..Entry::default()
        };
        let is_own = |it: &Entry| it.called == entry.called && !it.sources.is_disjoint(sources);
        let earlier = self.earlier.assets.iter().filter(|it| is_own(it));
        let earlier =
            earlier.filter_map(|it| Some((self.asset_of(it, *kind)?, it.checksum.clone()))).next();
        // Placeholders look alike, and each stands for another image.
        let is_same = |it: &&Entry| {
            it.checksum == entry.checksum && (!packed.is_placeholder || it.called == entry.called)
        };
        let same = self
            .ledger
            .assets
            .iter()
            .filter(is_same)
            .filter_map(|it| Some((is_own(it), self.asset_of(it, *kind)?)));
        let asset = match (same.min_by_key(|(is_own, _)| !is_own), earlier) {
            (Some((_, same)), _) => same,
            (None, Some((asset, base))) => {
                self.update(file, packed, asset, &base, bytes.clone())?
            }
            (None, None) => {
                match self.equal_file(*kind, &entry.checksum).filter(|_| !packed.is_placeholder) {
                    Some(own) => {
                        entry.sources.insert(String::new());
                        own
                    }
                    None => self.add_new(file, packed, bytes.clone())?,
                }
            }
        };
        if *kind != AssetKind::Texture {
            self.put(
                &Ledger::base_file(&entry.checksum),
                String::from_utf8_lossy(&bytes).into_owned(),
            )?;
        }
        self.ledger.note(Entry { asset: asset.to_string(), ..entry });
        self.settled.insert(asset.clone());
        Ok(asset.name.to_string())
    }

    fn add_new(
        &mut self,
        file: &Path,
        packed: &Packed,
        bytes: Arc<[u8]>,
    ) -> Result<AssetId, Problems> {
        let AssetId { kind, name } = &packed.asset;
        let asset = AssetId::new(*kind, &self.free_name(file, *kind, name));
        self.put_asset(&asset, bytes)?;
        Ok(asset)
    }

    /// One of the project's own files that has `wanted` for its checksum, and that this import leaves as it is.
    fn equal_file(&mut self, kind: AssetKind, wanted: &str) -> Option<AssetId> {
        let all = self.checksums.entry(kind).or_insert_with(|| {
            let project = self.project.detached();
            let names = project.own_names(kind).into_iter().rev();
            names.filter_map(|name| Some((checksum(&project.bytes(kind, &name)?), name))).collect()
        });
        let asset = AssetId::new(kind, all.get(wanted)?);
        self.files.get(&self.project.path_of(&asset)?).is_none().then_some(asset)
    }

    /// Takes `new` for `asset`, which its source last gave with the checksum `base`. If other maps
    /// have that too, it stays for them, and this gets a copy with the same edits.
    fn update(
        &mut self,
        file: &Path,
        packed: &Packed,
        asset: AssetId,
        base: &str,
        new: Arc<[u8]>,
    ) -> Result<AssetId, Problems> {
        let name = asset.to_string();
        let bytes = if asset.kind == AssetKind::Texture {
            let ours = self.project.bytes(asset.kind, &asset.name).unwrap_or_default();
            let is_edited = checksum(&ours) != base;
            if is_edited && ours != new {
                let message = "these images were changed both in the project and in the source, and stay as the project has them";
                self.report.list_in(file, message, &asset.name);
            }
            if packed.is_placeholder && !is_edited {
                self.report.list_in(
                    file,
                    "these images are missing in the source, and stay as the project has them",
                    &asset.name,
                );
            }
            if is_edited || packed.is_placeholder { ours } else { new }
        } else {
            let (_, ours) = self.project.text(asset.kind, &asset.name)?;
            let base = self.base(base, &asset)?;
            self.merged(file, &name, [&base, &ours, &String::from_utf8_lossy(&new)])?
                .into_bytes()
                .into()
        };
        let mut users = self.earlier.assets.iter().filter(|it| it.asset == name);
        if self.settled.contains(&asset) || users.any(|it| !it.sources.is_subset(&self.sources)) {
            return self.add_new(file, packed, bytes);
        }
        // No other map may take it for what it was.
        self.ledger.assets.retain(|it| it.asset != name);
        self.put_asset(&asset, bytes)?;
        Ok(asset)
    }
}
