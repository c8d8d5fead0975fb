//! The value of a token that is no mark. All that is not plain is `ron2`'s to read.

use ron2::ast::{self, Expr};
use ron2::error::ErrorKind;

use super::Error;
use super::scan::{Kind, Token};
use super::tree::Shape;

fn plain(run: &str) -> Option<Shape> {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_name = || {
        !run.starts_with(|it: char| it.is_ascii_digit())
            && run.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_')
    };
    match run {
        "true" | "false" => Some(Shape::Bool(run == "true")),
        "inf" | "NaN" => Some(Shape::Number(run.into())),
        _ if is_name() => Some(Shape::Word(run.into())),
        _ => run.strip_prefix('-').unwrap_or(run).splitn(2, '.').all(is_digits).then(|| Shape::Number(run.into())),
    }
}

fn explain(error: &ron2::error::Error, token: &Token, written: &str) -> Error {
    // Word processors and web pages put these in, and they look just like the right ones.
    let help = match written {
        _ if token.kind != Kind::Run => None,
        _ if written.contains(char::is_whitespace) => Some("this only looks like a space: type a plain one"),
        _ if written.contains(['“', '”', '„', '‘', '’']) => Some("use straight quotes: \"text\""),
        _ => None,
    };
    let message = match error.kind() {
        ErrorKind::TrailingCharacters | ErrorKind::Eof => "this is no name and no number".to_owned(),
        kind => kind.to_string(),
    };
    Error { help: help.map(Into::into), ..Error::new("syntax", message).at(token.span.clone()) }
}

pub fn shape(text: &str, token: &Token) -> Result<Shape, Error> {
    let written = &text[token.span.clone()];
    if token.kind == Kind::PlainText {
        return Ok(Shape::Text(written[1..written.len() - 1].into()));
    } else if let Some(shape) = plain(written) {
        return Ok(shape);
    }
    match ast::parse_document(written).map_err(|error| explain(&error, token, written))?.value {
        Some(Expr::Char(symbol)) => Ok(Shape::Char(symbol.value)),
        Some(Expr::Number(_)) => Ok(Shape::Number(written.into())),
        Some(Expr::String(text)) => Ok(Shape::Text(text.value.as_str().into())),
        Some(Expr::Struct(_)) => Ok(Shape::Word(written.into())),
        _ => Err(Error::new("syntax", "this is not a value that Barrow's files hold").at(token.span.clone())),
    }
}
