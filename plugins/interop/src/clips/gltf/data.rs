//! The numbers in a model's binary chunk.

use ::gltf::json::accessor::ComponentType;
use ::gltf::json::buffer::View;
use ::gltf::json::root::Get;
use ::gltf::json::validation::Checked;
use ::gltf::json::{Accessor, Index, Root};
use barrow_engine::limits;

use crate::{Error, Result};

/// What an index of the file points at.
pub(super) fn find<'a, T>(root: &'a Root, index: Index<T>, noun: &str) -> Result<&'a T>
where
    Root: Get<T>,
{
    Root::get(root, index).ok_or_else(|| Error(format!("there is no {noun} {index}")))
}

fn number(kind: ComponentType, bytes: &[u8]) -> Option<f64> {
    Some(match kind {
        ComponentType::I8 => i8::from_le_bytes(*bytes.first_chunk()?).into(),
        ComponentType::U8 => u8::from_le_bytes(*bytes.first_chunk()?).into(),
        ComponentType::I16 => i16::from_le_bytes(*bytes.first_chunk()?).into(),
        ComponentType::U16 => u16::from_le_bytes(*bytes.first_chunk()?).into(),
        ComponentType::U32 => u32::from_le_bytes(*bytes.first_chunk()?).into(),
        ComponentType::F32 => Some(f32::from_le_bytes(*bytes.first_chunk()?)).filter(|value| value.is_finite())?.into(),
    })
}

/// The number that stands for 1 in a normalised accessor.
fn whole(kind: ComponentType) -> f64 {
    match kind {
        ComponentType::I8 => i8::MAX.into(),
        ComponentType::U8 => u8::MAX.into(),
        ComponentType::I16 => i16::MAX.into(),
        ComponentType::U16 => u16::MAX.into(),
        ComponentType::U32 | ComponentType::F32 => 1.0,
    }
}

pub(super) struct Data<'a> {
    pub root: &'a Root,
    binary: &'a [u8],
    /// How many more bytes may be made. Many parts can name one long accessor.
    budget: u64,
}

impl<'a> Data<'a> {
    pub fn new(root: &'a Root, binary: &'a [u8]) -> Self {
        Self { root, binary, budget: limits::UNPACKED_BYTES }
    }

    pub fn spend(&mut self, count: u64, each: usize) -> Result<()> {
        let left = self.budget.checked_sub(count.saturating_mul(each as u64));
        self.budget = left.ok_or_else(|| Error::new("the model is past the limit of 1 GiB once decompressed"))?;
        Ok(())
    }

    /// A buffer view's bytes from an offset on.
    pub fn view(&self, index: Index<View>, offset: u64) -> Option<&'a [u8]> {
        let view = self.root.get(index).filter(|view| view.buffer.value() == 0)?;
        let [start, length, offset] =
            [view.byte_offset.unwrap_or_default().0, view.byte_length.0, offset].map(usize::try_from);
        self.binary.get(start.ok()?..)?.get(..length.ok()?)?.get(offset.ok()?..)
    }

    /// An accessor's elements. One that is narrower than `blank` keeps the rest of that.
    pub fn read<const N: usize>(&mut self, index: Index<Accessor>, blank: [f32; N]) -> Result<Vec<[f32; N]>> {
        let accessor = find(self.root, index, "accessor")?;
        self.spend(accessor.count.0, size_of::<[f32; N]>())?;
        self.elements(accessor, blank).ok_or_else(|| Error(format!("accessor {index} is damaged or cut short")))
    }

    fn elements<const N: usize>(&self, accessor: &Accessor, mut blank: [f32; N]) -> Option<Vec<[f32; N]>> {
        let (Checked::Valid(kind), Checked::Valid(shape)) = (&accessor.component_type, &accessor.type_) else {
            return None;
        };
        let (kind, width, count) = (kind.0, shape.multiplicity(), accessor.count.0 as usize);
        blank.get_mut(..width)?.fill(0.0);
        let element = |bytes: &[u8], at: usize| {
            let (bytes, mut element) = (bytes.get(at..)?, blank);
            for (index, part) in element.iter_mut().enumerate().take(width) {
                let value = number(kind, bytes.get(index * kind.size()..)?)?;
                *part = if accessor.normalized { (value / whole(kind)).max(-1.0) } else { value } as f32;
            }
            Some(element)
        };
        let mut elements = match accessor.buffer_view {
            None => vec![blank; count],
            Some(view) => {
                let bytes = self.view(view, accessor.byte_offset.unwrap_or_default().0)?;
                let stride = self.root.get(view)?.byte_stride.map_or(0, |stride| stride.0).max(width * kind.size());
                (0..count).map(|index| element(bytes, index.checked_mul(stride)?)).collect::<Option<_>>()?
            }
        };
        if let Some(sparse) = &accessor.sparse {
            let Checked::Valid(place_kind) = &sparse.indices.component_type else { return None };
            let places = self.view(sparse.indices.buffer_view, sparse.indices.byte_offset.0)?;
            let values = self.view(sparse.values.buffer_view, sparse.values.byte_offset.0)?;
            for index in 0..(sparse.count.0 as usize).min(count) {
                let place = number(place_kind.0, places.get(index * place_kind.0.size()..)?)?;
                *elements.get_mut(place as usize)? = element(values, index * width * kind.size())?;
            }
        }
        Some(elements)
    }
}
