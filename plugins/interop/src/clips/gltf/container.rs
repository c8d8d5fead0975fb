//! The two forms of a glTF file, and gathering the files that it names into one.

use std::borrow::Cow;

use ::gltf::binary::{Glb, Header};
use barrow_engine::limits;
use base64::Engine;
use serde_json::{Value, json};

use crate::{Error, Result, source};

/// These keep the meshes in a form that only their own decoders read.
const COMPRESSIONS: [&str; 3] = ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

/// A file's JSON, and its binary chunk if it is a GLB.
pub(super) fn split(bytes: &[u8]) -> Result<(Cow<'_, str>, &[u8])> {
    if !bytes.starts_with(b"glTF") {
        return Ok((source::decode(bytes)?, &[]));
    }
    let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let chunk = |at: usize| bytes.get(at + 8..)?.get(..number(at)?);
    if let Some(version) = number(4).filter(|version| *version != 2) {
        return Err(Error(format!("this is glTF {version}; export it as glTF 2.0")));
    }
    let text = chunk(12).filter(|_| number(8).is_some_and(|length| length <= bytes.len()));
    let text = text.ok_or_else(|| Error::new("the GLB file is cut short"))?;
    Ok((source::decode(text)?, chunk(20 + text.len()).unwrap_or_default()))
}

/// The bytes that a URI holds or names. Only a relative path is followed.
fn fetch(uri: &str, beside: &dyn Fn(&str) -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    if let Some((_, text)) = uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
        return base64::prelude::BASE64_STANDARD.decode(text).map_err(|_| Error::new("its base64 data is damaged"));
    }
    let mut pieces = uri.split('%');
    let mut path = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        match piece.split_at_checked(2).and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest))) {
            Some((byte, rest)) => path.extend([byte].iter().chain(rest.as_bytes())),
            None => path.extend(b"%".iter().chain(piece.as_bytes())),
        }
    }
    let path = String::from_utf8_lossy(&path);
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return Err(Error(format!("{path} is not a path from the model's own folder")));
    }
    beside(&path)
}

fn items<'a>(
    value: &'a mut Value,
    key: &str,
) -> impl Iterator<Item = &'a mut serde_json::Map<String, Value>> + use<'a> {
    value.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
}

/// A glTF or GLB file as one GLB, with the buffers and the pictures that it names, which `beside`
/// reads. A picture that cannot be had stays named, and a GLB that names nothing stays as it is.
pub fn self_contained(bytes: &[u8], beside: &dyn Fn(&str) -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    let (text, own) = split(bytes)?;
    let mut root: Value = source::json(&text)?;
    match root["asset"]["version"].as_str() {
        Some(version) if version.starts_with("2.") => {}
        Some(version) => return Err(Error(format!("this is glTF {version}; export it as glTF 2.0"))),
        None => return Err(Error::new("this is not a glTF model")),
    }
    let required = root["extensionsRequired"].as_array().into_iter().flatten().filter_map(Value::as_str);
    if let Some(name) = required.into_iter().find(|name| COMPRESSIONS.contains(name)) {
        return Err(Error(format!("it is compressed with {name}; export it without compression")));
    }
    let names_any = ["buffers", "images"].iter().any(|key| items(&mut root, key).any(|item| item.contains_key("uri")));
    if bytes.starts_with(b"glTF") && !names_any {
        return Ok(bytes.to_vec());
    }

    let mut binary = Vec::new();
    let mut append = |bytes: &[u8]| {
        let start = binary.len().next_multiple_of(4);
        if (start + bytes.len()) as u64 > limits::FILE_BYTES {
            return Err(Error::new("with the files that it names, it is past the limit of 512 MB for a file"));
        }
        binary.resize(start, 0);
        binary.extend_from_slice(bytes);
        Ok(start as u64..binary.len() as u64)
    };
    let number = |item: &serde_json::Map<_, _>, key: &str| item.get(key).and_then(Value::as_u64).unwrap_or_default();
    let mut buffers = Vec::new();
    for (index, buffer) in items(&mut root, "buffers").enumerate() {
        let named = buffer.get("uri").and_then(Value::as_str).map(|uri| fetch(uri, beside)).transpose();
        let named = named.map_err(|error| error.at(format_args!("buffer {index}")))?;
        let held = named.as_deref().unwrap_or(own).get(..number(buffer, "byteLength") as usize);
        buffers.push(append(held.ok_or_else(|| Error(format!("buffer {index} is cut short")))?)?);
    }
    let mut views = Vec::new();
    for (index, view) in items(&mut root, "bufferViews").enumerate() {
        let start = buffers.get(number(view, "buffer") as usize).and_then(|buffer| {
            let start = buffer.start.checked_add(number(view, "byteOffset"))?;
            (start.checked_add(number(view, "byteLength"))? <= buffer.end).then_some(start)
        });
        let start = start.ok_or_else(|| Error(format!("buffer view {index} lies outside its buffer")))?;
        view.extend([("buffer".into(), 0.into()), ("byteOffset".into(), start.into())]);
        views.push(Value::Object(std::mem::take(view)));
    }
    for image in items(&mut root, "images") {
        let bytes = image.get("uri").and_then(Value::as_str).and_then(|uri| fetch(uri, beside).ok());
        if let Some((format, bytes)) = bytes.and_then(|bytes| Some((image::guess_format(&bytes).ok()?, bytes))) {
            image.remove("uri");
            image
                .extend([("bufferView".into(), views.len().into()), ("mimeType".into(), format.to_mime_type().into())]);
            views.push(json!({"buffer": 0, "byteOffset": append(&bytes)?.start, "byteLength": bytes.len()}));
        }
    }
    if !views.is_empty() {
        (root["bufferViews"], root["buffers"]) = (views.into(), json!([{"byteLength": binary.len()}]));
    }
    let header = Header { magic: *b"glTF", version: 2, length: 0 };
    let bin = Some(binary.into()).filter(|binary: &Cow<[u8]>| !binary.is_empty());
    Glb { header, json: root.to_string().into_bytes().into(), bin }.to_vec().map_err(Error::new)
}
