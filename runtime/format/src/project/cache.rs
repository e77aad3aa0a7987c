//! A map that fills itself through a shared reference.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

/// A map that fills itself through a shared reference. A clone goes its own way.
pub struct Cache<K, V>(Mutex<HashMap<K, V>>);

impl<K: Clone + Eq + Hash, V: Clone> Cache<K, V> {
    fn map(&self) -> MutexGuard<'_, HashMap<K, V>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The value under `key`.
    pub fn get<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        self.map().get(key).cloned()
    }

    /// The value under `key`, made now if there is none. `make` runs unlocked, so it may use the cache itself.
    pub fn get_or_insert(&self, key: K, make: impl FnOnce() -> V) -> V {
        self.get(&key).unwrap_or_else(|| {
            let value = make();
            self.map().entry(key).or_insert(value).clone()
        })
    }

    /// Puts `value` under `key`.
    pub fn insert(&self, key: K, value: V) {
        self.map().insert(key, value);
    }

    /// Drops the values that `keep` refuses.
    pub fn retain(&self, keep: impl Fn(&K, &V) -> bool) {
        self.map().retain(|key, value| keep(key, value));
    }

    /// The same, without the cost of locking.
    pub fn retain_mut(&mut self, keep: impl Fn(&K, &V) -> bool) {
        let map = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        map.retain(|key, value| keep(key, value));
    }

    /// How many keys it has, and a number that changes when they do.
    pub fn digest(&self) -> (usize, u64) {
        let hasher = foldhash::quality::FixedState::default();
        let map = self.map();
        let hashes = map.keys().map(|key| std::hash::BuildHasher::hash_one(&hasher, key));
        (map.len(), hashes.fold(0, u64::wrapping_add))
    }

    /// A copy of all that it holds, in no fixed order.
    pub fn entries(&self) -> Vec<(K, V)> {
        self.map().iter().map(|(key, value)| (key.clone(), value.clone())).collect()
    }
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Clone for Cache<K, V> {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.map().clone()))
    }
}
