//! Just enough of Rust's grammar to tell code from comments, text and tests.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// A name or a keyword.
    Word(String),
    /// The inside of a string literal.
    Text(String),
    /// `::`
    Separator,
    Sign(char),
}

impl Token {
    pub fn is(&self, word: &str) -> bool {
        matches!(self, Self::Word(own) if own == word)
    }
}

/// Leaves out comments, numbers, characters, and whatever is marked `#[cfg(test)]`.
pub fn read(code: &str) -> Vec<Token> {
    let all = split(code);
    let marker = split("#[cfg(test)]");
    let mut kept = Vec::new();
    let mut rest = &all[..];
    while let Some(first) = rest.first() {
        if rest.starts_with(&marker) {
            rest = &rest[item_length(rest)..];
        } else {
            kept.push(first.clone());
            rest = &rest[1..];
        }
    }
    kept
}

/// Up to the semicolon or brace that ends the first item, or the end of the block around it.
pub fn item_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        match token {
            Token::Sign('(' | '[' | '{') => depth += 1,
            Token::Sign(')' | ']' | '}') if depth == 0 => return index,
            Token::Sign('}') if depth == 1 => return index + 1,
            Token::Sign(')' | ']' | '}') => depth -= 1,
            Token::Sign(';') if depth == 0 => return index + 1,
            _ => {}
        }
    }
    tokens.len()
}

fn split(mut code: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    while !code.is_empty() {
        let (token, rest) = first_token(code);
        tokens.extend(token);
        code = rest;
    }
    tokens
}

/// The token at the start, unless it is one to leave out, and the code after it.
fn first_token(code: &str) -> (Option<Token>, &str) {
    if code.starts_with("//") {
        return (None, code.split_once('\n').map_or("", |(_, rest)| rest));
    }
    if code.starts_with("/*") {
        return (None, code.split_once("*/").map_or("", |(_, rest)| rest));
    }
    if let Some(rest) = code.strip_prefix("::") {
        return (Some(Token::Separator), rest);
    }
    if let Some((text, rest)) = raw_string(code).or_else(|| quoted(code, '"')) {
        return (Some(Token::Text(text.into())), rest);
    }
    // A lifetime also starts with a quote, but has no second one.
    let is_character = code.starts_with("'\\") || code.chars().nth(2) == Some('\'');
    if is_character && let Some((_, rest)) = quoted(code, '\'') {
        return (None, rest);
    }
    let rest = code.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
    let word = &code[..code.len() - rest.len()];
    if word.starts_with(char::is_numeric) {
        return (None, rest);
    }
    if !word.is_empty() {
        return (Some(Token::Word(word.into())), rest);
    }
    let mut letters = code.chars();
    let sign = letters.next().filter(|sign| !sign.is_whitespace());
    (sign.map(Token::Sign), letters.as_str())
}

fn raw_string(code: &str) -> Option<(&str, &str)> {
    let code = code.strip_prefix('r').or(code.strip_prefix("br"))?;
    let hashes = &code[..code.len() - code.trim_start_matches('#').len()];
    code[hashes.len()..].strip_prefix('"')?.split_once(&format!("\"{hashes}"))
}

fn quoted(code: &str, quote: char) -> Option<(&str, &str)> {
    let inside = code.strip_prefix(quote)?;
    let mut is_escaped = false;
    for (index, letter) in inside.char_indices() {
        if letter == quote && !is_escaped {
            return Some((&inside[..index], &inside[index + 1..]));
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    None
}
