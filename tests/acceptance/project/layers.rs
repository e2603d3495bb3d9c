//! Tests that the code follows the layers in `docs/architecture.md`: each layer imports only
//! earlier ones, and there are no import cycles.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::UseTree;
use syn::visit::{self, Visit};

use crate::support::project_path;

const LAYERS: [&str; 15] = [
    "text",
    "game",
    "palette",
    "coach",
    "xlsx",
    "error",
    "workbook",
    "workbook/sheets",
    "workbook/read",
    "workbook/write",
    "workbook/store",
    "exports",
    "ranking",
    "daily",
    "runner",
];

/// The segments of a module's path from the crate root, or of a path as the source spells it.
type Segments = Vec<String>;
/// A map from each module, such as `game/clue`, to the modules that define the items it uses.
type Imports = BTreeMap<String, BTreeSet<String>>;

#[derive(Default)]
struct Module {
    /// A map from each name that the module imports to the path in its `use` line.
    names: BTreeMap<String, Segments>,
    paths: Vec<Segments>,
}

impl Module {
    fn add(&mut self, mut path: Segments, tree: &UseTree) {
        let (last, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add(path, &step.tree);
            }
            UseTree::Group(all) => {
                for one in &all.items {
                    self.add(path.clone(), one);
                }
                return;
            }
            UseTree::Glob(_) => return self.paths.push(path),
            UseTree::Name(one) => (&one.ident, None),
            UseTree::Rename(one) => (&one.ident, Some(one.rename.to_string())),
        };
        if last != "self" {
            path.push(last.to_string());
        }
        self.names
            .insert(name.unwrap_or(path.last().unwrap().clone()), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Module {
    /// Skips inline modules, since those hold tests.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path
            .segments
            .iter()
            .map(|segment| segment.ident.to_string());
        if path.segments.len() > 1 {
            self.paths.push(segments.collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn read_modules(folder: &Path, parent: &[String], modules: &mut BTreeMap<Segments, Module>) {
    for entry in fs::read_dir(folder).unwrap() {
        let file = entry.unwrap().path();
        let name = file.file_stem().unwrap().to_str().unwrap();
        let mut path = parent.to_vec();
        if !["mod", "lib", "main"].contains(&name) {
            path.push(name.to_owned());
        }
        if ["tests", "bin"].contains(&name) {
            continue;
        } else if file.is_dir() {
            read_modules(&file, &path, modules);
        } else if file.extension().unwrap() == "rs" {
            let code = syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap();
            modules.entry(path).or_default().visit_file(&code);
        }
    }
}

/// Returns the module that defines the item at `path`, following any re-exports. For an item of
/// another crate, it returns the module where the search began.
fn resolve(modules: &BTreeMap<Segments, Module>, mut at: Segments, path: &[String]) -> Segments {
    for (index, step) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(step)].concat();
        if step == "crate" {
            at.clear();
        } else if step == "super" {
            at.pop();
        } else if modules.contains_key(&child) {
            at = child;
        } else if let Some(source) = modules[&at]
            .names
            .get(step)
            .filter(|source| source[0] != *step)
        {
            return resolve(modules, at, &[source, &path[index + 1..]].concat());
        } else {
            break;
        }
    }
    at
}

/// Returns the imports of every module under `root`. A module's imports from its own submodules are
/// left out.
fn imports(root: &Path) -> Imports {
    let mut modules = BTreeMap::new();
    read_modules(root, &[], &mut modules);
    let of = |(at, module): (&Segments, &Module)| {
        let used = module
            .paths
            .iter()
            .map(|path| resolve(&modules, at.clone(), path));
        let others = used.filter(|other| !other.starts_with(at));
        (at.join("/"), others.map(|other| other.join("/")).collect())
    };
    modules.iter().map(of).collect()
}

/// Returns the modules that are part of an import cycle. It repeatedly removes every module that
/// imports none of the others or is imported by none, until only the cycles are left.
fn modules_in_cycles(mut imports: Imports) -> Vec<String> {
    loop {
        let before = imports.clone();
        imports.retain(|module, used| {
            used.iter().any(|other| before.contains_key(other))
                && before.values().any(|used| used.contains(module))
        });
        if imports.len() == before.len() {
            return imports.into_keys().collect();
        }
    }
}

fn layer(module: &str) -> usize {
    let is_in = |layer: &&str| Path::new(module).starts_with(layer);
    LAYERS
        .iter()
        .rposition(is_in)
        .unwrap_or_else(|| panic!("{module} is in no layer"))
}

#[test]
fn no_layer_imports_a_later_one() {
    let imports = imports(&project_path("src"));
    assert!(imports["runner"].contains("workbook/store/workbook"));
    for (module, used) in imports.iter().filter(|(module, _)| !module.is_empty()) {
        for other in used {
            assert!(layer(other) <= layer(module), "{module} imports {other}");
            assert!(
                !module.starts_with("xlsx") || other.starts_with("xlsx"),
                "{module} imports {other}"
            );
        }
    }
}

#[test]
fn the_modules_have_no_import_cycle() {
    for root in ["src", "src/bin/number_guess"] {
        assert_eq!(modules_in_cycles(imports(&project_path(root))), [""; 0]);
    }
}

#[test]
fn the_cycle_check_follows_super_and_re_exports() {
    let sandbox = crate::support::Sandbox::new();
    sandbox.write("main.rs", "mod a; mod b; mod c; pub use b::B;");
    sandbox.write("a.rs", "use super::{B, c}; pub struct A;");
    sandbox.write("b.rs", "pub struct B(super::a::A);");
    sandbox.write("c.rs", "use std::fmt;");
    assert_eq!(modules_in_cycles(imports(&sandbox.path(""))), ["a", "b"]);
}
