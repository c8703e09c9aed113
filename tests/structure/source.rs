//! The files of a crate, and which of them each one takes names from.

use std::collections::{BTreeMap, BTreeSet};

use crate::tokens::{self, Token};

/// A path such as `ui::canvas`, from the crate's root.
pub type Module = Vec<String>;

/// A path as it is written.
type Path = Vec<String>;

pub struct Source {
    pub files: BTreeMap<Module, File>,
}

#[derive(Default)]
pub struct File {
    /// Within src/.
    pub path: String,
    pub tokens: Vec<Token>,
    /// The modules that it declares and that have files of their own.
    children: Vec<String>,
    /// What each `use` brings in.
    names: BTreeMap<String, Path>,
    /// The paths in its code and its private `use` items.
    used: Vec<Path>,
    /// The paths in its `pub use` items.
    exported: Vec<Path>,
}

impl Source {
    /// Follows the `mod` items from lib.rs, so that files of tests are never reached.
    pub fn read(text_of: &dyn Fn(&str) -> Option<String>) -> Self {
        let mut files = BTreeMap::new();
        let mut unread = vec![Module::new()];
        while let Some(module) = unread.pop() {
            let stem = if module.is_empty() { "lib".into() } else { module.join("/") };
            let (text, path) = [format!("{stem}.rs"), format!("{stem}/mod.rs")]
                .into_iter()
                .find_map(|path| Some((text_of(&path)?, path)))
                .unwrap_or_else(|| panic!("{stem} has no file"));
            let tokens = tokens::read(&text);
            let mut file = File { path, tokens: tokens.clone(), ..File::default() };
            file.scan(&tokens, 0);
            unread.extend(file.children.iter().map(|child| joined(&module, child)));
            files.insert(module, file);
        }
        Self { files }
    }

    /// The other files that define what this one uses. To pass a name on is not to use it.
    pub fn imports(&self, module: &Module) -> BTreeSet<Module> {
        self.definers(module, &self.files[module].used)
    }

    /// The other files that define what this one passes on.
    pub fn exports(&self, module: &Module) -> BTreeSet<Module> {
        self.definers(module, &self.files[module].exported)
    }

    fn definers(&self, module: &Module, paths: &[Path]) -> BTreeSet<Module> {
        let definers = paths.iter().filter_map(|path| self.definer(module, path));
        definers.filter(|definer| definer != module).collect()
    }

    /// Follows a path, through re-exports, to the file that defines its item. A path that ends at
    /// a module has none: what is used of that module is counted where it is used.
    fn definer(&self, module: &[String], path: &[String]) -> Option<Module> {
        let (first, rest) = path.split_first()?;
        let file = &self.files[module];
        // `use anyhow::anyhow` must not be followed for ever.
        let imported = file.names.get(first).filter(|full| rest.is_empty() || full[0] != *first);
        match (first.as_str(), imported) {
            ("crate", _) => self.definer(&[], rest),
            ("super", _) => self.definer(module.split_last()?.1, rest),
            ("self", _) => self.definer(module, rest),
            (_, Some(full)) if full.len() > 1 => self.definer(module, &[full, rest].concat()),
            _ if file.children.contains(first) => self.definer(&joined(module, first), rest),
            _ => Some(module.to_vec()),
        }
    }
}

impl File {
    /// `nesting` counts the inline modules around the tokens.
    fn scan(&mut self, mut tokens: &[Token], nesting: usize) {
        let mut is_public = false;
        while !tokens.is_empty() {
            tokens = match tokens {
                [word, rest @ ..] if word.is("pub") => {
                    is_public = true;
                    tokens = after_scope(rest);
                    continue;
                }
                [word, Token::Word(name), Token::Sign(';'), rest @ ..] if word.is("mod") => {
                    self.children.push(name.clone());
                    rest
                }
                [word, Token::Word(_), rest @ ..] if word.is("mod") => {
                    let (body, rest) = rest.split_at(tokens::item_length(rest));
                    self.scan(body, nesting + 1);
                    rest
                }
                [word, rest @ ..] if word.is("use") => {
                    let mut found = Vec::new();
                    let rest = use_tree(rest, Path::new(), &mut found);
                    for (name, path) in found {
                        self.add_use(name, from_file(path, nesting), is_public);
                    }
                    rest
                }
                // A field or a method, not a path.
                [Token::Sign('.'), Token::Word(_), Token::Sign(_), ..] => &tokens[2..],
                [Token::Word(_), ..] => {
                    let (path, rest) = plain_path(tokens);
                    // A lone word that is also a module's name is a variable.
                    if path.len() > 1 || !self.children.contains(&path[0]) {
                        self.used.push(from_file(path, nesting));
                    }
                    rest
                }
                _ => &tokens[1..],
            };
            is_public = false;
        }
    }

    fn add_use(&mut self, name: String, path: Path, is_public: bool) {
        let list = if is_public { &mut self.exported } else { &mut self.used };
        list.push(path.clone());
        // An inline module that imports from its own file adds no name to that file.
        if path != ["self", &name] {
            self.names.insert(name, path);
        }
    }
}

fn joined(module: &[String], name: &str) -> Module {
    [module, &[name.into()]].concat()
}

/// Skips the `(super)` of `pub(super)`.
fn after_scope(tokens: &[Token]) -> &[Token] {
    match tokens {
        [Token::Sign('('), Token::Word(_), Token::Sign(')'), rest @ ..] => rest,
        _ => tokens,
    }
}

/// Inside an inline module, the first `super` leads only as far as the file itself.
fn from_file(mut path: Path, nesting: usize) -> Path {
    for segment in path.iter_mut().take(nesting).filter(|segment| *segment == "super") {
        *segment = "self".into();
    }
    path
}

/// The `a::b::c` at the start, and the tokens after it.
fn plain_path(mut tokens: &[Token]) -> (Path, &[Token]) {
    let mut path = Path::new();
    while let [Token::Word(word), rest @ ..] = tokens {
        path.push(word.clone());
        let [Token::Separator, rest @ ..] = rest else { return (path, rest) };
        tokens = rest;
    }
    (path, tokens)
}

/// Finds each name and path in `a::{b, c::d as e}`, and returns the tokens after it.
fn use_tree<'a>(
    tokens: &'a [Token],
    mut path: Path,
    found: &mut Vec<(String, Path)>,
) -> &'a [Token] {
    let (segments, mut rest) = plain_path(tokens);
    path.extend(segments);
    path.pop_if(|last| last == "self");
    match rest {
        [Token::Sign('{'), ..] => {
            while let [Token::Sign('{' | ','), inside @ ..] = rest {
                let is_empty = inside.first() == Some(&Token::Sign('}'));
                rest = if is_empty { inside } else { use_tree(inside, path.clone(), found) };
            }
            &rest[1..]
        }
        [Token::Sign('*'), rest @ ..] => {
            found.push(("*".into(), joined(&path, "*")));
            rest
        }
        [word, Token::Word(name), rest @ ..] if word.is("as") => {
            found.push((name.clone(), path));
            rest
        }
        _ => {
            found.extend(path.last().cloned().map(|name| (name, path)));
            rest
        }
    }
}
