//! From text to our tree, through `ron2`'s parser.

use std::ops::Range;

use ron2::ast::{self, Expr, StructBody};
use ron2::error::{ErrorKind, Span};

use super::Error;
use super::tree::{Bracket, Group, Item, Node, Shape};

/// A text of more bytes than this is worth leaving in place.
const LONG: usize = 200;

pub fn parse(text: &str) -> Result<Node, Error> {
    parse_leaving(text, usize::MAX)
}

/// The same, with [`Shape::TextInPlace`].
pub fn parse_to_read(text: &str) -> Result<Node, Error> {
    parse_leaving(text, LONG)
}

/// Texts in lists that have more bytes than `longest` are left in place.
fn parse_leaving(text: &str, longest: usize) -> Result<Node, Error> {
    super::bounds::check(text)?;
    let document = ast::parse_document(text).map_err(|error| explain(text, &error))?;
    let value = document.value.ok_or_else(|| Error::new("syntax", "the file holds nothing").at(0..0))?;
    node(&value, longest)
}

fn explain(text: &str, error: &ron2::error::Error) -> Error {
    let marker = text.match_indices("<<<<<<<").map(|(at, _)| at).find(|at| *at == 0 || text[..*at].ends_with('\n'));
    let end = text.trim_end().len();
    if let Some(at) = marker {
        Error::new("merge_conflict", "this file holds an unresolved merge conflict").at(at..at + 7).help(
            "run `barrow merge`, or keep the lines that you want and remove the <<<<<<<, ======= and >>>>>>> lines",
        )
    } else if error.span().start_offset >= end || matches!(error.kind(), ErrorKind::Eof) {
        Error::new("syntax", "the file ends too early")
            .at(end..end)
            .help("a closing bracket is missing, or the file was cut short")
    } else {
        // Word processors and web pages put these in, and they look just like the right ones.
        let help = match error.kind() {
            ErrorKind::UnexpectedChar(symbol) if symbol.is_whitespace() => {
                Some("this only looks like a space: type a plain one")
            }
            ErrorKind::UnexpectedChar('“' | '”' | '„' | '‘' | '’') => Some("use straight quotes: \"text\""),
            _ => None,
        };
        Error { help: help.map(Into::into), ..Error::new("syntax", error.kind().to_string()).at(range(error.span())) }
    }
}

fn range(span: &Span) -> Range<usize> {
    span.start_offset..span.end_offset
}

fn item(key: Option<Node>, value: &Expr, comma: Option<&Span>, longest: usize) -> Result<Item, Error> {
    Ok(Item { key, value: node(value, longest)?, comma: comma.map(|span| span.start_offset) })
}

fn fields(fields: &[ast::StructField], longest: usize) -> Result<Vec<Item>, Error> {
    let word = |name: &ast::Ident| Node { span: range(&name.span), shape: Shape::Word(name.name.as_ref().into()) };
    fields.iter().map(|field| item(Some(word(&field.name)), &field.value, field.comma.as_ref(), longest)).collect()
}

fn elements(elements: &[ast::TupleElement], longest: usize) -> Result<Vec<Item>, Error> {
    elements.iter().map(|element| item(None, &element.expr, element.comma.as_ref(), longest)).collect()
}

fn node(expr: &Expr, longest: usize) -> Result<Node, Error> {
    let span = range(expr.span());
    let group = |name: Option<&str>, bracket, opened: usize, items| {
        Shape::Group(Group { name: name.map(Into::into), bracket, inside: opened..span.end - 1, items })
    };
    let opened = span.start + 1;
    let shape = match expr {
        Expr::Bool(value) => Shape::Bool(value.value),
        Expr::Char(value) => Shape::Char(value.value),
        Expr::Number(value) => Shape::Number(value.raw.as_ref().into()),
        Expr::String(value) => Shape::Text(value.value.as_str().into()),
        Expr::Unit(_) => group(None, Bracket::Round, opened, Vec::new()),
        Expr::Tuple(tuple) => group(None, Bracket::Round, opened, elements(&tuple.elements, longest)?),
        Expr::AnonStruct(value) => group(None, Bracket::Round, opened, fields(&value.fields, longest)?),
        Expr::Option(option) => match &option.value {
            Some(some) => group(
                Some("Some"),
                Bracket::Round,
                some.open_paren.end_offset,
                vec![item(None, &some.expr, None, longest)?],
            ),
            None => Shape::Word("None".into()),
        },
        Expr::Seq(list) => {
            let items = list.items.iter().map(|entry| match (&entry.expr, range(entry.expr.span())) {
                // An escape is longer than what it stands for, and so are the quotes of a raw text.
                (Expr::String(text), span) if text.value.len() > longest && span.len() == text.value.len() + 2 => {
                    let comma = entry.comma.as_ref().map(|comma| comma.start_offset);
                    Ok(Item { key: None, value: Node { span, shape: Shape::TextInPlace }, comma })
                }
                (expr, _) => item(None, expr, entry.comma.as_ref(), longest),
            });
            group(None, Bracket::Square, opened, items.collect::<Result<_, _>>()?)
        }
        Expr::Map(map) => {
            let items = map
                .entries
                .iter()
                .map(|entry| item(Some(node(&entry.key, usize::MAX)?), &entry.value, entry.comma.as_ref(), longest));
            group(None, Bracket::Curly, opened, items.collect::<Result<_, _>>()?)
        }
        Expr::Struct(value) => {
            let name = Some(value.name.name.as_ref());
            match &value.body {
                Some(StructBody::Tuple(body)) => {
                    group(name, Bracket::Round, body.open_paren.end_offset, elements(&body.elements, longest)?)
                }
                Some(StructBody::Fields(body)) => {
                    group(name, Bracket::Round, body.open_brace.end_offset, fields(&body.fields, longest)?)
                }
                None => {
                    return Ok(Node {
                        span: range(&value.name.span),
                        shape: Shape::Word(value.name.name.as_ref().into()),
                    });
                }
            }
        }
        Expr::Byte(_) | Expr::Bytes(_) | Expr::Error(_) => {
            return Err(Error::new("syntax", "this is not a value that Barrow's files hold").at(span));
        }
    };
    Ok(Node { span, shape })
}
