//! Finds the paths that a crate's code names, outside its tests.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::UseTree;
use syn::visit::{self, Visit};

/// What a path starts with, if it leads into another of the repository's crates.
pub const OTHER_CRATE: &str = "::";

pub struct Reference {
    pub file: PathBuf,
    /// The module that has it, from the crate's root.
    pub from: Vec<String>,
    /// What it names, from the crate's root. For another of our crates it starts with `::`.
    pub to: Vec<String>,
}

/// Of the crate whose `lib.rs` is in `source`. What the root imports counts as where it comes from.
pub fn references_in(source: &Path) -> Vec<Reference> {
    let mut finder = Finder { source: source.to_owned(), ..Finder::default() };
    finder.read(source.join("lib.rs"));
    for reference in &mut finder.found {
        if let Some(origin) = reference.to.first().and_then(|name| finder.root_imports.get(name)) {
            reference.to.splice(..1, origin.clone());
        }
    }
    finder.found
}

#[derive(Default)]
struct Finder {
    source: PathBuf,
    file: PathBuf,
    module: Vec<String>,
    root_imports: HashMap<String, Vec<String>>,
    found: Vec<Reference>,
}

impl Finder {
    fn read(&mut self, file: PathBuf) {
        let code = syn::parse_file(&std::fs::read_to_string(&file).unwrap()).unwrap();
        let outer = std::mem::replace(&mut self.file, file);
        self.visit_file(&code);
        self.file = outer;
    }

    fn note(&mut self, path: &[String]) {
        let ups = path.iter().take_while(|part| *part == "super").count();
        let to = match path {
            [] | [_] => return,
            [first, rest @ ..] if first == "crate" => rest.to_vec(),
            [first, ..] if first.starts_with("levelsmith") => {
                [&[OTHER_CRATE.into()], path].concat()
            }
            _ if ups > 0 => [&self.module[..self.module.len() - ups], &path[ups..]].concat(),
            _ => return,
        };
        self.found.push(Reference { file: self.file.clone(), from: self.module.clone(), to });
    }

    fn follow_use(&mut self, tree: &UseTree, prefix: &[String]) {
        let joined = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (path, name) = match tree {
            UseTree::Path(step) => return self.follow_use(&step.tree, &joined(&step.ident)),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|it| self.follow_use(it, prefix));
            }
            UseTree::Glob(_) => return self.note(prefix),
            UseTree::Name(it) => (joined(&it.ident), &it.ident),
            UseTree::Rename(it) => (joined(&it.ident), &it.rename),
        };
        self.note(&path);
        if self.module.is_empty() {
            let origin = match path.split_first() {
                Some((first, rest)) if first == "crate" || first == "self" => rest.to_vec(),
                Some((first, _)) if self.file_of(std::slice::from_ref(first)).is_some() => path,
                _ => [vec![OTHER_CRATE.into()], path].concat(),
            };
            self.root_imports.insert(name.to_string(), origin);
        }
    }

    fn file_of(&self, module: &[String]) -> Option<PathBuf> {
        let stem = self.source.join(module.join("/"));
        [stem.with_extension("rs"), stem.join("mod.rs")].into_iter().find(|file| file.is_file())
    }

    /// A macro's input is only tokens, in which a path is names with colons between them.
    fn follow_tokens(&mut self, tokens: TokenStream) {
        let mut path = Vec::new();
        let mut colons = 0;
        for token in tokens {
            if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':') {
                colons += 1;
                continue;
            }
            if std::mem::take(&mut colons) != 2 {
                self.note(&std::mem::take(&mut path));
            }
            match token {
                TokenTree::Ident(name) => path.push(name.to_string()),
                TokenTree::Group(group) => self.follow_tokens(group.stream()),
                _ => {}
            }
        }
        self.note(&path);
    }
}

impl<'ast> Visit<'ast> for Finder {
    fn visit_item_mod(&mut self, item: &'ast syn::ItemMod) {
        let is_for_tests = |attribute: &syn::Attribute| {
            let list = attribute.meta.require_list();
            list.is_ok_and(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
        };
        if item.attrs.iter().any(is_for_tests) {
            return;
        }
        self.module.push(item.ident.to_string());
        match item.content {
            Some(_) => visit::visit_item_mod(self, item),
            None => self.read(self.file_of(&self.module).unwrap()),
        }
        self.module.pop();
    }

    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        self.follow_use(&item.tree, &[]);
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        self.note(&path.segments.iter().map(|part| part.ident.to_string()).collect::<Vec<_>>());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.follow_tokens(call.tokens.clone());
    }

    fn visit_visibility(&mut self, _: &'ast syn::Visibility) {}
}
